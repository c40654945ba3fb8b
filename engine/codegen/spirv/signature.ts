/** A function's parameters, as `native/abi.ts` and `OpenClFunction.takesHeap` have them, and its regions of memory. */
import type { KernelInfo } from '../../ir/kernel.ts';
import { I64, I8 } from '../../ir/types.ts';
import { LaunchBlock, paddedArgumentBytes, passesArgumentsByValue } from '../native/abi.ts';
import type { OpenClFunction } from '../opencl/prepare.ts';
import type { CodeWriter } from './code-writer.ts';
import { Enumerations } from './grammar.ts';
import type { MemoryWriter, Region } from './memory.ts';
import type { Id, ModuleWriter, Storage } from './module-writer.ts';

/** A parameter or variable that points at a region. */
interface Holder {
  readonly region: Region;
  readonly storage: Storage;
  /** Bytes, if it is absent. */
  readonly pointee?: Id;
}

const NAMES: Record<Region, string> = {
  global: 'heap',
  launch: 'launch',
  arguments: 'arguments',
  local: 'local_memory',
  private: 'frame',
};

const HEAP: Holder = { region: 'global', storage: 'CrossWorkgroup' };
export const LIBRARY_HOLDERS: readonly Holder[] = [HEAP, { region: 'launch', storage: 'Function' }];

function kernelHolders(module: ModuleWriter, kernel: KernelInfo): Holder[] {
  return [
    HEAP,
    { region: 'launch', storage: 'Function', pointee: module.blockType(LaunchBlock.size) },
    passesArgumentsByValue(kernel)
      ? { region: 'arguments', storage: 'Function', pointee: module.blockType(paddedArgumentBytes(kernel)) }
      : { region: 'arguments', storage: 'CrossWorkgroup' },
    { region: 'local', storage: 'Workgroup', pointee: module.type(I64) },
  ];
}

/** Leaves a first block open. */
export function openFunction(out: CodeWriter, memory: MemoryWriter, id: Id, owner: OpenClFunction): void {
  const { module } = out;
  const { fn, kernel, takesHeap, privateBytes } = owner;
  const typeOf = ({ storage, pointee = module.type(I8) }: Holder): Id => module.pointerType(storage, pointee);
  const holders = kernel ? kernelHolders(module, kernel) : takesHeap ? LIBRARY_HOLDERS : [];
  const returnType = module.type(fn.returnType);
  const types = [...fn.parameters.map(({ type }) => module.type(type)), ...holders.map(typeOf)];
  out.emit(
    'Function',
    returnType,
    id,
    Enumerations.FunctionControl.None,
    module.declareType('TypeFunction', returnType, ...types),
  );
  for (const parameter of fn.parameters)
    out.emit('FunctionParameter', module.type(parameter.type), out.idOf(parameter));

  const pointers = new Map(holders.map((holder) => [holder, out.compute('FunctionParameter', typeOf(holder))]));
  for (const [{ storage }, pointer] of pointers) {
    if (kernel && storage === 'Function') module.decorate(pointer, 'FuncParamAttr', Enumerations.FuncParamAttr.ByVal);
  }
  out.label(module.newId());
  if (privateBytes > 0) {
    const frame: Holder = { region: 'private', storage: 'Function', pointee: module.blockType(privateBytes) };
    pointers.set(frame, out.compute('Variable', typeOf(frame), Enumerations.StorageClass.Function));
  }
  for (const [{ region, storage, pointee }, pointer] of pointers) {
    if (pointee !== undefined) module.decorate(pointer, 'Alignment', 8);
    const bytes = pointee === undefined ? pointer : out.compute('Bitcast', typeOf({ region, storage }), pointer);
    memory.setBase(region, { id: module.name(bytes, NAMES[region]), storage });
  }
}
