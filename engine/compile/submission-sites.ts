/**
 * The runtime finds a command's line in the call stack, which costs many times what the command does. Each of the user's
 * calls that submit one therefore leaves an address of its own, so that the runtime need look only once for each.
 */
import { readSymbol, type OutlineSymbol } from '../ir/text/outline.ts';

/** `wasm/libsycl/handler.cpp` reads and clears it. */
const CURRENT_SITE = '__syclpad_submission_site';
const SITES = 'sycl.sites';

/** The members of `sycl::queue` that begin a command before they run any of the user's code. */
const SUBMITTERS = [
  ...['submit', 'single_task', 'parallel_for', 'ext_oneapi_submit_barrier'],
  ...['memcpy', 'memset', 'copy', 'fill', 'update_host', 'prefetch', 'mem_advise'],
];
const SUBMISSION = new RegExp(
  String.raw`^ +(?:%\S+ = )?(?:call|invoke) [^@\n]*@"?_ZN4sycl5queue\d+(?:${SUBMITTERS.join('|')})[IE]`,
  'gm',
);

export function withSubmissionSites(symbols: ReadonlyMap<string, OutlineSymbol>): Map<string, OutlineSymbol> {
  const marked = new Map(symbols);
  let count = 0;
  const mark = (call: string): string =>
    `  store ptr getelementptr (i8, ptr @${SITES}, i32 ${count++}), ptr @${CURRENT_SITE}\n${call}`;
  for (const symbol of symbols.values()) {
    // Only the user's functions have kept their lines.
    if (symbol.text.includes(' !dbg '))
      marked.set(symbol.name, { ...symbol, text: symbol.text.replace(SUBMISSION, mark) });
  }
  if (count === 0) return marked;
  const added = [
    `@${SITES} = internal global [${count} x i8] zeroinitializer`,
    `@${CURRENT_SITE} = external global ptr`,
  ];
  for (const symbol of added.map(readSymbol)) marked.set(symbol.name, symbol);
  return marked;
}
