import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { fuzz, textsLike } from '../../tests/support/fuzz.ts';
import { findLookalikes, replaceLookalikes } from '../source/typography.ts';
import { memoryFiles } from '../toolchain/files.ts';
import { readSuggestions } from './completion-output.ts';
import { spellOutAuto } from './generic-lambdas.ts';
import { HelpFinder, signaturesOf } from './help.ts';
import { callAround, codeOnly, isInCode } from './source-text.ts';
import { styleFor } from './style.ts';
import { findUnit } from './unit.ts';

/** `|` marks the cursor. */
const cursor = (marked: string) => [marked.replace('|', ''), marked.indexOf('|')] as const;

describe('pasted typography', () => {
  test.each([
    ['int\u00a0x\u200b = y \u2212 1;', 'int x = y - 1;'],
    ['puts(“it’s at http://x – here”); c = ‘a’;', `puts("it’s at http://x – here"); c = 'a';`],
    ['puts("half”);', 'puts("half");'],
    ['cout « (p→x ≤ 2 × a ∣ ˜b)；', 'cout << (p->x <= 2 * a | ~b);'],
    ['ﬂoat f(…); i\u2014;', 'float f(...); i--;'],
  ])('mends %s', (pasted, plain) => expect(replaceLookalikes(pasted)).toBe(plain));

  test('leaves comments, literals and a byte-order mark alone', () => {
    expect(findLookalikes('\ufeff// “a”\n/* \u00a0\n */ f("“b”", R"(\n’)", \'"\', "–");')).toEqual([]);
  });
});

describe('hover help', () => {
  test.each([
    ['sycl::queue| q;', 'queue'],
    ['using namespace sycl; queue| queue;', 'queue'],
    ['sycl::queue q; q.wait|();', 'queue::wait'],
    ['sycl::queue q; q.submit(f).wait|();', 'event::wait'],
    ['void f(sycl::queue &q) { q.parallel_for|<class K>(n, k); }', 'queue::parallel_for'],
    ['q.submit([&](auto &h) { h.parallel_for|(n, k); });', 'handler::parallel_for'],
    ['sycl::buffer<std::array<int, 2>, 2> b{r}; b.size|();', 'buffer::size'],
    ['group_barrier|(g);', 'group_barrier'],
    ['sycl::property::queue::in_order|{}', 'in_order'],
    ['sycl::platform::get_platforms|()', 'platform::get_platforms'],
    ['using namespace sycl; y = a * sqrt|(x);', 'sqrt'],
    ['std::vector<int> v; v.size|();', undefined],
    ['using namespace sycl; std::queue|<int> q;', undefined],
    ['using namespace sycl; int range = 1; f(range|);', undefined],
    ['using namespace sycl; float dot(V a, V b); dot|(x, y);', undefined],
    ['sycl::info::device|::name', undefined],
    ['queue| q; // no directive', undefined],
    ['// sycl::queue|', undefined],
  ])('%s', (marked, title) => {
    const [text, offset] = cursor(marked);
    expect(new HelpFinder(text).at(offset)?.title).toBe(title);
  });
});

describe('calls', () => {
  test.each([
    ['f(a, g(b, c), std::pair<int, int>{}, "x,", |', 4],
    ['sycl::malloc_shared<int>(|', 0],
    ['range<2> r{1, |', 1],
    ['f(n, [=](int i) { |', undefined],
    ['if (|', undefined],
    ['f(1); |', undefined],
  ])('%s is at argument %s', (marked, argument) => expect(callAround(...cursor(marked))?.argument).toBe(argument));

  test("gives a variadic constructor's signature from the reference", () => {
    const [text, offset] = cursor('sycl::accessor a{data, |');
    const call = callAround(text, offset);
    const [{ label, active }] = signaturesOf(new HelpFinder(text).forCall(call.nameEnd), call.argument);
    expect(label.slice(...active)).toBe('handler &commands');
  });

  test('tells code from comments and strings', () => {
    expect(['a.|', '// a.|', 'f("a.|")', '/* a.|'].map((text) => isInCode(...cursor(text)))).toEqual([
      true,
      false,
      false,
      false,
    ]);
  });

  test('names the types behind auto', () => {
    expect(spellOutAuto('nd_range<2> s{a, b}; q.submit([&](auto &h) { h.parallel_for(s, [=](auto i) {')).toMatch(
      /\(sycl::handler &h\).*\(sycl::nd_item<\d> i\)/,
    );
    expect(spellOutAuto('q.parallel_for(range<2>{a, b}, [=](auto i) {')).toContain('(sycl::item<2> i)');
  });
});

test("reads clang's completions, and hides what is not the user's to call", () => {
  const output = `COMPLETION: await (Inaccessible) : [#handler &#]await(<#handler &commands#>)
COMPLETION: get_info : [#detail::answer_t<Descriptor, queue>#]get_info<<#typename Descriptor#>>()[# const#]
COMPLETION: has (InBase) : [#bool#][#with_properties<sycl::queue>::#]has()[# const#]
COMPLETION: identified (InBase) : identified::
COMPLETION: operator= : [#queue &#]operator=(<#queue &&#>)
COMPLETION: wait : [#void#]wait({#<#detail::call_site site = here()#>#})
COMPLETION: wait : [#void#]wait(<#int n#>{#, <#int m = 1#>#})
COMPLETION: __syclpad_cospif : [#float#]__syclpad_cospif(<#float x#>)
COMPLETION: SYCLPAD_BUILTIN : SYCLPAD_BUILTIN(<#name#>)
COMPLETION: _mine : [#int *#]_mine : The user's
COMPLETION: nd_range<Dimensions> : nd_range<{#<#int Dimensions#>#}>()
COMPLETION: Pattern : [#size_t#]alignof(<#type#>)
OVERLOAD: [#int *#]malloc_shared(size_t count, <#const queue &target#>)`;
  const { completions, signatures } = readSuggestions(output, new Set(['_mine']));
  expect(completions.map(({ name, kind, declarations }) => [name, kind, ...declarations])).toEqual([
    ['get_info', 'function', 'auto get_info<typename Descriptor>() const'],
    ['has', 'function', 'bool has() const'],
    ['wait', 'function', 'void wait()', 'void wait(int n, int m = 1)'],
    ['_mine', 'variable', 'int *_mine'],
    ['nd_range', 'type'],
    ['alignof', 'keyword'],
  ]);
  expect(signatures).toEqual([{ label: 'int *malloc_shared(size_t count, const queue &target)', active: [33, 52] }]);
});

describe('the unit of a file', () => {
  const contents = { 'a.cpp': '', 'src/b.cpp': '#include <b.hpp>', 'inc/b.hpp': '', 'lone.hpp': '', 'new.cpp': '' };
  const files = memoryFiles(Object.entries(contents));
  const script = 'icpx -fsycl -DA -c a.cpp\nicpx -fsycl -Iinc src/*.cpp a.o -o app\n./app';

  test.each([
    ['a.cpp', 'icpx -fsycl -DA -c a.cpp'],
    ['inc/b.hpp', 'icpx -fsycl -Iinc src/b.cpp -o app'],
    ['new.cpp', 'icpx -fsycl -DA -c ./new.cpp'],
    ['lone.hpp', 'icpx -fsycl -DA -c .syclpad-header.cpp'],
  ])('%s', (name, command) => expect(findUnit(script, files, name).words.join(' ')).toBe(command));

  test('is plain SYCL while the command is broken', () => {
    expect(findUnit('icpx "', files, 'a.cpp').words).toEqual(['icpx', '-fsycl', './a.cpp']);
  });
});

test('takes the nearest .clang-format', () => {
  const files = ['.clang-format', 'a/_clang-format'].map((name) => ({ name, text: name }));
  expect(['a/b/x.cpp', 'ab/x.cpp'].map((name) => styleFor(name, files))).toEqual(['a/_clang-format', '.clang-format']);
});

test('any text keeps its offsets, and every answer lies inside it', async () => {
  const source = 'sycl::queue q{f<int>(“a”, \'\\n\', "😀\\"")};\u00a0/* a */ q.wait(R"x(b)x", [=](auto i) {}); // c\n';
  await fuzz('source being typed', fc.tuple(textsLike([source]), fc.nat()), { runs: 500 }, ([text, seed]) => {
    const offset = seed % (text.length + 1);
    expect(codeOnly(text)).toHaveLength(text.length);
    expect(callAround(text, offset)?.argumentStart ?? 0).toBeLessThanOrEqual(offset);
    expect(new HelpFinder(text).at(offset)?.title ?? 'queue').toMatch(/queue|wait|sycl/);
    const lettersOf = (each: string) => each.normalize('NFKD').replace(/\W/g, '');
    expect(lettersOf(replaceLookalikes(text))).toBe(lettersOf(text));
  });
});

test("any completions of clang's mark a parameter inside their label", async () => {
  const output =
    'COMPLETION: a<T> (InBase) : [#int#][#b::#]a({#<#detail::c d#>#}) : e\nOVERLOAD: [#int *#]f(g, <#h#>)\n';
  await fuzz("clang's completions", textsLike([output]), { runs: 500 }, (text) => {
    for (const { label, active } of readSuggestions(text, new Set()).signatures) {
      expect(active?.[1] ?? 0).toBeLessThanOrEqual(label.length);
    }
  });
});
