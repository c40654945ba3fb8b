/** The variable that is declared or assigned at a place in a line, given the text on each side of the place. */
export function variableAround(before: string, after: string): string | undefined {
  // Clang puts a constructor's call at the name of its variable.
  if (/(?:[\w>]\s+|>|[)}]\s*,\s*)$/.test(before.slice(-80)) && !/\b(?:return|new|else)\s+$/.test(before.slice(-80))) {
    const declared = /^([A-Za-z_]\w*)\s*[({]/.exec(after)?.[1];
    if (declared !== undefined && !/^(?:buffer|malloc|aligned_alloc)(?:_device|_shared|_host)?$/.test(declared)) {
      return declared;
    }
  }
  // At most a cast lies between the assignment and the call.
  return /\b([A-Za-z_]\w*)\s*=\s*(?:\w+_cast<[^<>=;]*>\(|\([^()=;]*\))?\s*$/.exec(before.slice(-200))?.[1];
}
