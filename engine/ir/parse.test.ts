import { expect, test } from 'vitest';
import { DiagnosticError } from '../diagnostic.ts';
import { parseModule, parseOptimizedModule } from './parse.ts';
import { printModule } from './print.ts';
import { instructionsOf } from './rewrite.ts';

const body = (text: string) =>
  printModule(parseModule(text), { locations: false })
    .split('\n\n')[1]
    .split('\n')
    .slice(2, -2)
    .map((line) => line.trim());

test('indexing becomes byte offsets, with padding', () => {
  const text = `%struct.S = type { i8, i64, [3 x i16] }
define ptr @f(ptr %0, i32 %1) {
  %3 = getelementptr %struct.S, ptr %0, i32 %1, i32 2, i32 1
  ret ptr %3
}`;
  expect(body(text)).toEqual([
    '%v2 = mul i32 %v1, 24',
    '%v3 = getelementptr i8, ptr %v0, i32 %v2',
    '%v4 = getelementptr i8, ptr %v3, i32 18',
    'ret ptr %v4',
  ]);
});

test('constants are packed into one block, and pointers among them are relocated', () => {
  const { constants } = parseOptimizedModule(`@text = private constant [3 x i8] c"a\\5C\\00", align 1
@table = internal constant { ptr, float, i16 } { ptr getelementptr inbounds (i8, ptr @text, i32 1), float 1.500000e+00, i16 -2 }, align 4
@unused = internal constant i32 7
define ptr @f() {
  ret ptr @table
}`);
  expect([...constants.bytes]).toEqual([13, 0, 0, 0, 0, 0, 0xc0, 0x3f, 0xfe, 0xff, 0, 0, 97, 92, 0, 0]);
  expect(constants.relocations).toEqual([0]);
});

test.each([
  ['float', '0x7FF4000020000000', 0x7fa00001n],
  ['float', '-0.000000e+00', 0x80000000n],
  ['float', '0x36A0000000000000', 1n],
  ['float', '0x3FB99999A0000000', 0x3dcccccdn],
  ['double', '0xFFF0000000000000', 0xfff0000000000000n],
  ['double', '1.000000e-01', 0x3fb999999999999an],
])('the %s %s keeps its bits', (type, literal, bits) => {
  const module = parseModule(`define ${type} @f() {\n  ret ${type} ${literal}\n}`);
  for (const each of [module, parseModule(printModule(module))])
    expect(instructionsOf(each.functions[0])[0].operands[0]).toMatchObject({ bits });
});

test('printing and parsing agree, locations included', () => {
  const printed = printModule(
    parseModule(`define void @f(ptr noalias align 16 dereferenceable(8) %p) !dbg !1 {
entry:
  %pair = cmpxchg weak ptr %p, i32 1, i32 2 syncscope("singlethread") acq_rel acquire, align 4, !dbg !2
  %won = extractvalue { i32, i1 } %pair, 1
  %old = extractvalue { i32, i1 } %pair, 0
  switch i32 %old, label %end [
    i32 -1, label %end
    i32 4, label %more
  ]

more:                                             ; preds = %entry
  %wide = shufflevector <2 x i32> splat (i32 3), <2 x i32> poison, <3 x i32> <i32 1, i32 poison, i32 0>
  tail call void @llvm.memcpy.p0.p0.i32(ptr align 8 %p, ptr noundef align 4 %p, i32 8, i1 false)
  br label %end

end:
  %flag = phi i1 [ %won, %entry ], [ %won, %entry ], [ true, %more ]
  ret void
}
!0 = !DIFile(filename: "caf\\C3\\A9 \\22x\\22.cpp", directory: "")
!1 = distinct !DISubprogram(name: "f", file: !0, line: 1)
!2 = !DILocation(line: 7, column: 3, scope: !1)`),
  );
  const again = parseModule(printed);
  expect(printModule(again)).toBe(printed);
  expect(printed).toContain('phi i1 [ %v2, %b0 ], [ %v2, %b0 ], [ true, %b1 ]');
  expect(instructionsOf(again.functions[0])[0]).toMatchObject({
    op: 'cmpxchg',
    location: { file: 'café "x".cpp', line: 7, column: 3 },
  });
});

test('an instruction that devices lack is an error for the user', () => {
  expect(() => parseModule('define void @f(ptr %0) {\n  indirectbr ptr %0, [label %1]\n}')).toThrow(DiagnosticError);
});
