/** JavaScript promise integration, which runs wasm on a stack of its own and lets it wait for a promise. */
export interface Jspi {
  Suspending: new (call: (...args: never[]) => unknown) => WebAssembly.ImportValue;
  promising<Args extends unknown[], Result>(call: (...args: Args) => Result): (...args: Args) => Promise<Result>;
}

export const jspi = 'Suspending' in WebAssembly ? (WebAssembly as unknown as Jspi) : undefined;
