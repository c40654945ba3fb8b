import { describe, expect, it } from 'vitest';
import { parseModule } from '../parse.ts';
import { legalize } from '../passes/legalize.ts';
import { instructionsOf } from '../rewrite.ts';
import { memoryUseOf } from './memory-use.ts';
import { PointerOrigins } from './pointer-origins.ts';

/** The arguments are two pointers, `%first` and `%second`, then a number `%n`. */
function moduleOf(body: string) {
  return parseModule(`define void @kernel(ptr %arguments) {
entry:
  %array = alloca [8 x i32], align 4
  %other = alloca [8 x i32], align 4
  %array4 = getelementptr i8, ptr %array, i32 4
  %at4 = getelementptr i8, ptr %arguments, i32 4
  %at8 = getelementptr i8, ptr %arguments, i32 8
  %first = load ptr, ptr %arguments, align 4
  %second = load ptr, ptr %at4, align 4
  %n = load i32, ptr %at8, align 4
  %flag = icmp eq i32 %n, 0
  %local = call ptr @__syclpad_local_memory()
${body.replace(/^ */gm, '  ').replace(/^ +(\w+:)$/gm, '$1')}
  ret void
}
`);
}

const WRITE = '\nstore i32 1, ptr %q, align 4';
const copy = (to, from, bytes) =>
  `call void @llvm.memcpy.p0.p0.i32(ptr align 4 ${to}, ptr align 4 ${from}, i32 ${bytes}, i1 false)`;

describe('address spaces', () => {
  it.each([
    ['an element of an argument', '%q = getelementptr i32, ptr %first, i32 %n', 'global'],
    ['a choice', '%q = select i1 %flag, ptr %local, ptr %array4', 'local private'],
    ['a choice with null', '%q = select i1 %flag, ptr %local, ptr null', 'local'],
    [
      'an address that was aligned',
      '%i = ptrtoint ptr %local to i32\n%j = and i32 %i, -16\n%q = inttoptr i32 %j to ptr',
      'local',
    ],
    ['an integer argument', '%q = inttoptr i32 %n to ptr', 'global'],
    ['a pointer from memory', '%q = load ptr, ptr %first, align 4', 'global'],
    [
      'one after an address escaped',
      'store ptr %local, ptr %second, align 4\n%q = load ptr, ptr %first, align 4',
      'global local',
    ],
    [
      'one after an alloca that holds an address escaped',
      'store ptr %local, ptr %array, align 4\nstore ptr %array, ptr %second, align 4\n%q = load ptr, ptr %first, align 4',
      'global local private',
    ],
    [
      'a pointer kept in an alloca',
      'store ptr %local, ptr %array, align 4\nstore ptr %first, ptr %array4, align 4\n%q = load ptr, ptr %array, align 4',
      'local',
    ],
    [
      'a pointer kept at a computed place',
      '%slot = getelementptr ptr, ptr %array, i32 %n\nstore ptr %local, ptr %slot, align 4\n%q = load ptr, ptr %array4, align 4',
      'local',
    ],
    [
      'a pointer that another lane had',
      '%i = ptrtoint ptr %local to i32\n%j = call i32 @__syclpad_sub_group_shuffle(i32 %i, i32 %n)\n%q = inttoptr i32 %j to ptr',
      'local',
    ],
  ])('of %s', (_, body, expected) => {
    const [kernel] = moduleOf(body + WRITE).functions;
    const pointer = instructionsOf(kernel).findLast(({ op }) => op === 'store').operands[1];
    expect([...new PointerOrigins(kernel).spacesOf(pointer)].sort().join(' ')).toBe(expected);
  });

  it('come with an offset only where it is constant', () => {
    const [kernel] = moduleOf(`br label %walk
      walk:
      %q = phi ptr [ %array, %entry ], [ %next, %walk ]
      %next = getelementptr i8, ptr %q, i32 4
      br i1 %flag, label %walk, label %done
      done:`).functions;
    const origins = new PointerOrigins(kernel);
    const first = (op) => instructionsOf(kernel).find((each) => each.op === op).result;
    expect(origins.originsOf(first('phi'))).toEqual([{ kind: 'alloca', alloca: first('alloca') }]);
    expect([first('phi'), first('load')].map((pointer) => origins.offsetOf(pointer))).toEqual([undefined, undefined]);
    const loads = instructionsOf(kernel).filter(({ op }) => op === 'load');
    expect(loads.map(({ operands }) => origins.offsetOf(operands[0]))).toEqual([0, 4, 8]);
  });
});

describe('memory use', () => {
  const summaryOf = ({ functions }) => {
    const { pointers, followsPointers } = memoryUseOf(functions.at(-1));
    const uses = pointers.map(({ offset, reads, writes }) => `${offset}:${reads ? 'r' : ''}${writes ? 'w' : ''}`);
    return [...uses, ...(followsPointers ? ['follows'] : [])].join(' ');
  };

  it.each([
    ['a copy', '%v = load i32, ptr %first, align 4\n%q = getelementptr i32, ptr %second, i32 %v' + WRITE, '0:r 4:w'],
    ['memcpy', copy('%first', '%second', '%n'), '0:w 4:r'],
    ['memset', 'call void @llvm.memset.p0.i32(ptr align 4 %second, i8 0, i32 %n, i1 false)', '4:w'],
    ['an atomic', '%v = atomicrmw add ptr %second, i32 1 monotonic, align 4', '4:rw'],
    [
      'a choice of fields',
      '%field = select i1 %flag, ptr %arguments, ptr %at4\n%q = load ptr, ptr %field, align 4' + WRITE,
      '0:w 4:w',
    ],
    [
      'a copy of the captures',
      `${copy('%array', '%arguments', 12)}\n${copy('%other', '%array4', 8)}\n%q = load ptr, ptr %other, align 4${WRITE}`,
      '4:w',
    ],
    ['a linked list', '%q = load ptr, ptr %first, align 4' + WRITE, '0:r follows'],
    [
      'an array of pointers',
      '%field = getelementptr ptr, ptr %arguments, i32 %n\n%q = load ptr, ptr %field, align 4' + WRITE,
      'follows',
    ],
    [
      'a packed struct',
      '%field = getelementptr i8, ptr %arguments, i32 1\n%q = load ptr, ptr %field, align 1' + WRITE,
      'follows',
    ],
    [
      'a pointer cut from the middle of an integer',
      '%v = load i64, ptr %arguments, align 8\n%w = lshr i64 %v, 8\n%i = trunc i64 %w to i32\n%q = inttoptr i32 %i to ptr' +
        WRITE,
      'follows',
    ],
    [
      'a pointer copied to an odd place',
      `%odd = getelementptr i8, ptr %array, i32 2\nstore ptr %first, ptr %odd, align 2\n%q = load ptr, ptr %odd, align 2${WRITE}`,
      'follows',
    ],
  ])('of %s, before and after legalisation', (_, body, expected) => {
    const module = moduleOf(body);
    expect(summaryOf(module)).toBe(expected);
    expect(summaryOf(legalize(module, { entryPoints: ['kernel'] }))).toBe(expected);
  });

  it.each([
    ['<2 x ptr>', '%q = extractelement <2 x ptr> %v, i32 1'],
    ['{ ptr, ptr }', '%q = extractvalue { ptr, ptr } %v, 1'],
    ['i64', '%w = lshr i64 %v, 32\n%i = trunc i64 %w to i32\n%q = inttoptr i32 %i to ptr'],
  ])('includes a pointer that was loaded within a %s', (type, extraction) => {
    expect(summaryOf(moduleOf(`%v = load ${type}, ptr %arguments, align 8\n${extraction}${WRITE}`))).toMatch(/4:w$/);
  });

  it('assumes the worst of a function that is given a pointer', () => {
    expect(summaryOf(moduleOf('call void @helper(ptr %first)'))).toBe('follows');
  });
});
