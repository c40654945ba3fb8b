/** The part of the graph from one target's IR to its images. */
import { isIntelAheadOfTime, isVendorGpu, type Target } from '../command/targets.ts';
import type { Build } from '../inputs.ts';
import { type Action, Lane, NO_LANE } from './action.ts';
import { deviceLibrariesOf } from './device-libraries.ts';

/** The nodes that carry a target's images to the host's side. */
export function planDeviceLink(build: Build, target: Target, code: readonly Action[]): Action[] {
  const lane = Lane.of(target);
  const isCurrent = build.shape === '2025.3';
  const irs = code.map((action) =>
    isCurrent && action.role === 'unbundle' && !isVendorGpu(target)
      ? lane.step('convert-spirv', 'spirv-to-ir-wrapper', action.type === 'tempfilelist' ? action.type : 'ir', action)
      : action,
  );
  const results = linkModules(build, target, irs).flatMap((module) => {
    if (target.family === 'native-cpu') return planNativeCpu(lane, module);
    const split = lane.step('post-link', 'sycl-post-link', isVendorGpu(target) ? 'ir' : 'tempfiletable', module);
    const table = isVendorGpu(target) ? planFatbin(lane, target, split) : planSpirv(build, lane, target, split);
    const embedded = build.embedsIr && isVendorGpu(target) ? [wrap(lane, split)] : [];
    return [...embedded, isCurrent && build.goal === 'device-link' ? table : wrap(lane, table)];
  });
  // Older releases label every target's result in one `offload` node, at the very end.
  return isCurrent ? results.map((result) => lane.handOver(result)) : results;
}

/** One module for the whole program or, without relocatable device code, one for each input. */
function linkModules(build: Build, target: Target, irs: readonly Action[]): readonly Action[] {
  const lane = Lane.of(target);
  const libraries = deviceLibrariesOf(target, build).map((file) =>
    file.endsWith('.o')
      ? NO_LANE.step(
          'unbundle-library',
          'clang-offload-unbundler',
          'object',
          NO_LANE.input('device-library', file, 'object'),
        )
      : lane.input('device-library', file, 'ir'),
  );
  const link = (...inputs: Action[]): Action => lane.step('link-device', 'linker', 'ir', ...inputs);
  if (!build.relocatableDeviceCode) {
    if (libraries.length === 0) return irs;
    const gathered = lane.step('gather-libraries', 'linker', 'ir', ...libraries);
    return irs.map((ir) => link(ir, gathered));
  }
  if (libraries.length === 0) return [link(...irs)];
  return [link(lane.step('gather-device', 'linker', 'ir', ...irs), ...libraries)];
}

function wrap(lane: Lane, table: Action): Action {
  return lane.step('wrap', 'clang-offload-wrapper', 'object', table);
}

/** The wgsl target, which DPC++ lacks, has this shape too, with a back end in the place of the translator. */
function planSpirv({ split = 'off' }: Build, lane: Lane, target: Target, table: Action): Action {
  const list = lane.step('edit-table', 'file-table-tform', 'tempfilelist', table);
  const translator = target.family === 'wgsl' ? 'backend' : 'llvm-spirv';
  const translated = lane.step('generate-image', translator, 'tempfilelist', list);
  const images = isIntelAheadOfTime(target)
    ? lane.step('vendor-tool', 'backend-compiler', split === 'off' ? 'image' : 'tempfilelist', translated)
    : translated;
  return lane.step('edit-table', 'file-table-tform', 'tempfiletable', table, images);
}

function planFatbin(lane: Lane, { family }: Target, table: Action): Action {
  const list = lane.step('edit-table', 'file-table-tform', 'ir', table);
  const assembly = lane.step('generate-image', 'backend', 'assembler', list);
  const object = lane.step('vendor-tool', 'assembler', 'object', assembly);
  const fatbin =
    family === 'nvptx'
      ? lane.step('vendor-tool', 'linker', 'cuda-fatbin', assembly, object)
      : lane.step('vendor-tool', 'linker', 'hip-fatbin', lane.step('vendor-tool', 'linker', 'image', object));
  const images = lane.step('edit-table', 'foreach', fatbin.type, list, fatbin);
  return lane.step('edit-table', 'file-table-tform', 'tempfiletable', table, images);
}

/** The kernels become an ordinary object, and the wrapper describes them. */
function planNativeCpu(lane: Lane, module: Action): Action[] {
  const assembly = lane.step('generate-image', 'backend', 'assembler', module);
  const object = lane.step('native-object', 'assembler', 'object', assembly);
  const table = lane.step('post-link', 'sycl-post-link', 'tempfiletable', module);
  return [object, wrap(lane, table)];
}
