import { expect, test } from 'vitest';
import { fuzz, textsLike } from '../../../tests/support/fuzz.ts';
import { readDeviceUnit } from '../../compile/device-unit.ts';
import { DiagnosticError } from '../../diagnostic.ts';
import { irSymbols } from '../../formats/symbols.ts';
import { parseOptimizedModule } from '../parse.ts';
import { printOutline } from './outline.ts';

const MODULE = `; syclpad device code 1
; kernel {"symbol":"f","key":"k","name":"K","argumentBytes":4,"dimensions":1,"hasWorkGroups":false,"subGroupSize":1,"aspects":[]}
target triple = "wasm32"
%S = type { i8, <{ i64 }>, [3 x <2 x float>] }
@text = private constant [3 x i8] c"a\\5C\\00", align 1
@table = internal constant { ptr, float, i32 } { ptr getelementptr inbounds (i8, ptr @text, i32 1), float 0x3FF8000000000000, i32 sub (i32 ptrtoint (ptr @text to i32), i32 2) }, align 4
declare void @"g h"(ptr)
define double @f(ptr noalias align 16 %p, i32 %0) !dbg !1 {
entry:
  %a = alloca %S, i32 2, align 8
  %b = getelementptr inbounds %S, ptr %a, i32 %0, i32 2, i32 1
  %c = load atomic i32, ptr @table acquire, align 4, !dbg !2
  %d = cmpxchg weak ptr %p, i32 1, i32 %c syncscope("a") acq_rel acquire, align 4
  %e = extractvalue { i32, i1 } %d, 1
  %f = atomicrmw add ptr %p, i32 -1 monotonic
  switch i32 %f, label %end [
    i32 4, label %more
  ]
more:
  %g = shufflevector <2 x i32> splat (i32 3), <2 x i32> zeroinitializer, <2 x i32> <i32 1, i32 poison>
  %h = icmp ult <2 x i32> %g, undef
  %i = select i1 %e, double 1.5e+00, double -2.0
  store volatile i8 0, ptr %b
  tail call void @llvm.memcpy.p0.p0.i32(ptr align 8 %p, ptr %b, i32 8, i1 false)
  br i1 true, label %end, label %more
end:
  %j = phi double [ %i, %more ], [ 0.0, %entry ]
  ret double %j
}
!0 = !DIFile(filename: "a.cpp", directory: "")
!1 = distinct !DISubprogram(name: "f", file: !0, line: 1)
!2 = !DILocation(line: 0, column: 3, scope: !1, inlinedAt: !3)
!3 = !DILocation(line: 7, column: 3, scope: !1)
`;

test('any text gives a module or a message', async () => {
  expect(parseOptimizedModule(MODULE).module.functions).toHaveLength(1);
  await fuzz('IR text', textsLike([MODULE]), { runs: 1000 }, parseOptimizedModule);
});

test("any device code of an object's gives an outline or a message", async () => {
  await fuzz("objects' device code", textsLike([MODULE]), { runs: 300 }, (text) => {
    irSymbols(text);
    printOutline(readDeviceUnit(text).outline);
  });
});

const inFunction = (line: string) => `define void @f(ptr %p) {\n  ${line}\n  ret void\n}\n`;
const using = (globals: string) => `${globals}\n${inFunction('store ptr @a, ptr %p')}`;

test.each(
  Object.entries({
    'a symbol without a name': 'define void {\n}',
    'a type that holds itself': `%a = type { %a }\n${inFunction('%b = alloca %a')}`,
    'a type nested without end': inFunction(`%a = alloca ${'{'.repeat(50_000)}`),
    'a value nested without end': inFunction(`store i32 ${'add (i32 '.repeat(50_000)}`),
    'a type that doubles sixty times':
      Array.from({ length: 60 }, (_, n) => `%t${n} = type { %t${n + 1}, %t${n + 1} }\n`).join('') +
      `%t60 = type {}\n${inFunction('%a = alloca %t0')}`,
    'an integer of a billion bits': inFunction('store i4294967296 -1, ptr %p'),
    'a vector of a billion lanes': inFunction('store <4294967296 x i8> splat (i8 1), ptr %p'),
    'a constant of terabytes': using('@a = constant [4294967296 x [4096 x i8]] undef'),
    'a float that is no number': inFunction('store float 0xZ, ptr %p'),
  }),
)('%s is refused', (_, text) => expect(() => parseOptimizedModule(text)).toThrow(DiagnosticError));

test('a location that is inlined into itself is none', () => {
  const text = `${inFunction('store i8 0, ptr %p, !dbg !0')}!0 = !DILocation(line: 0, inlinedAt: !0)`;
  expect(parseOptimizedModule(text).module.functions[0].blocks[0].instructions[0].location).toBeUndefined();
});
