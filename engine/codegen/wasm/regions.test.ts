import fc from 'fast-check';
import { expect, test } from 'vitest';
import { boundedInterpreter, hex, noise, unlessEndless } from '../../../tests/support/bounded-runs.ts';
import { BARRIER, flowKernel, flowShapes, kernelOf } from '../../../tests/support/flow-kernels.ts';
import { Intrinsic } from '../../ir/intrinsics.ts';
import { cloneFunction, instructionsOf } from '../../ir/rewrite.ts';
import { verifyModule } from '../../ir/verify.ts';
import { LaunchRecord } from './abi.ts';
import { cutIntoRegions } from './regions.ts';
import { KernelWrapper } from './wrap-kernel.ts';

const INFO = { symbol: 'kernel', argumentBytes: 16, dimensions: 1, hasWorkGroups: true, localBytesPerItem: 0 };
const [ARGUMENTS, RECORD, WORKSPACE, LOCAL_BYTES] = [16, 512, 1024, 128];

const wrap = (kernel, inTurn: boolean) =>
  new KernelWrapper(INFO, new Set(), inTurn).wrap(cloneFunction(kernel)).map(({ fn }) => fn);

/** Runs the second of two groups. */
function memoryAfter(functions, groupSize: number, seed: number, mostAccesses: number) {
  const memory = noise(1 << 20, seed);
  const fields = { globalSize: 2 * groupSize, localSize: groupSize, groupCount: 2, arguments: ARGUMENTS };
  for (const [field, value] of Object.entries({ ...fields, frames: LOCAL_BYTES, divergence: 0 }))
    new DataView(memory.buffer).setUint32(RECORD + LaunchRecord[field], value, true);
  boundedInterpreter(functions, memory, mostAccesses).call('kernel', [RECORD, WORKSPACE, 1, 1].map(BigInt));
  return hex(memory.subarray(0, RECORD + LaunchRecord.size));
}

function expectSameAsRounds(kernel, groupSize: number, seed: number) {
  fc.pre(cutIntoRegions(kernel)?.byPoint.size > 1);
  const expected = unlessEndless(() => memoryAfter(wrap(kernel, true), groupSize, seed, 1000 * groupSize));
  const functions = wrap(kernel, false);
  verifyModule({ functions });
  expect(memoryAfter(functions, groupSize, seed, 10_000 * groupSize)).toEqual(expected);
}

const numRuns = 20;

test('regions leave the memory that rounds leave, and rounds find that their work-items did meet', () => {
  const shapes = flowShapes([0, 0, 0, 1, 2], ['nothing', 'nothing', 'exchange', 'exchange', 'localAtomic', 'private']);
  const kernels = shapes.map((shape) => flowKernel(shape));
  fc.assert(fc.property(kernels, fc.constantFrom(3, 16, 21), fc.nat(255), expectSameAsRounds), { numRuns });
});

test('so do they where only some sub-groups reach a barrier', () => {
  const shapes = flowShapes([0, 1, 2], ['nothing', 'subGroupExchange', 'subGroupExchange', 'private']);
  const kernels = shapes
    .filter((shape) => shape[0].on > 0 && shape[0].next.length > 0)
    .map((shape) => flowKernel(shape, true));
  fc.assert(fc.property(kernels, fc.constantFrom(6, 18), fc.nat(255), expectSameAsRounds), { numRuns });
});

const loopUntil = (bound: string) =>
  kernelOf([
    'entry:',
    '%private = alloca [4 x i8], align 4',
    'br label %loop',
    'loop:',
    '%k = phi i32 [ 0, %entry ], [ %next, %loop ]',
    `%bound = ${bound}`,
    BARRIER,
    '%next = add i32 %k, 1',
    '%again = icmp ult i32 %next, %bound',
    'br i1 %again, label %loop, label %end',
    'end:',
    'ret void',
  ]);

test('what a whole group shares takes no room in its frames', () => {
  const privateBytes = 4;
  expect(cutIntoRegions(loopUntil(`call i32 @${Intrinsic.groupId}(i32 0)`)).frameBytes).toBe(privateBytes);
});

test.each([
  `call i32 @${Intrinsic.localId}(i32 1)`,
  `call i32 @${Intrinsic.globalId}(i32 0)`,
  'load i32, ptr %private, align 4',
  'load atomic i32, ptr %arguments monotonic, align 4',
  'atomicrmw add ptr %arguments, i32 1 monotonic, align 4',
])('a barrier that work-items may not all reach is left to rounds: %s', (bound) => {
  expect(cutIntoRegions(loopUntil(bound))).toBeUndefined();
});

test.each([
  ['%counter', '', 4],
  ['%arguments', '', 0],
  ['%counter', BARRIER, 0],
])('a load of %s under a lock, after "%s", takes %i bytes of each frame', (address, between, frameBytes) => {
  const kernel = kernelOf([
    'entry:',
    '%lock = load ptr, ptr %arguments, align 4',
    '%counter = getelementptr i8, ptr %lock, i32 4',
    'br label %spin',
    'spin:',
    '%taken = atomicrmw xchg ptr %lock, i32 1 acquire, align 4',
    '%again = icmp ne i32 %taken, 0',
    'br i1 %again, label %spin, label %held',
    'held:',
    ...(between ? [between] : []),
    `%ticket = load i32, ptr ${address}, align 4`,
    'store atomic i32 0, ptr %lock release, align 4',
    BARRIER,
    'store i32 %ticket, ptr %counter, align 4',
    'ret void',
  ]);
  expect(cutIntoRegions(kernel).frameBytes).toBe(frameBytes);
});

test('atomic operations stay atomic unless they are sure to be on local memory', () => {
  const kernel = kernelOf([
    'entry:',
    `%local = call ptr @${Intrinsic.localMemory}()`,
    '%global = load ptr, ptr %arguments, align 4',
    '%first = icmp ult ptr %global, %local',
    '%either = select i1 %first, ptr %global, ptr %local',
    '%a = atomicrmw add ptr %local, i32 1 seq_cst, align 4',
    '%b = atomicrmw or ptr %global, i32 %a monotonic, align 4',
    '%c = atomicrmw xor ptr %either, i32 %b monotonic, align 4',
    'ret void',
  ]);
  const atomics = wrap(kernel, false)
    .flatMap(instructionsOf)
    .filter(({ op }) => op === 'atomicrmw');
  expect(atomics.map(({ operation }) => operation)).toEqual(['or', 'xor']);
});
