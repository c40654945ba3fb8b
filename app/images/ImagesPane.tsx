import type { ReactNode } from 'react';
import type { ImageSummary, KernelSummary } from '../../workers/browser/compiler-protocol.ts';
import { KernelName } from '../code/KernelName.tsx';
import { useBuild } from '../state/build.ts';
import { Empty } from '../ui/Empty.tsx';
import { countOf, formatBytes } from '../ui/format.ts';
import './images.css';

const FORMAT_NAMES = { spirv: 'SPIR-V', ptx: 'PTX', wgsl: 'WGSL', wasm: 'WebAssembly', none: '' };

export function ImagesPane(): ReactNode {
  const program = useBuild(({ build }) => build?.program);
  if (!program) {
    return (
      <Empty title="No executable yet">
        An executable holds the host program and, for each target, an image of its kernels. Once one is built, they are
        listed here.
      </Empty>
    );
  }
  return (
    <div className="images" tabIndex={0}>
      <p className="muted">
        <code>{program.name}</code> ({formatBytes(program.executable.length)}) holds the host program, as WebAssembly,
        and {countOf(program.images.length, 'device image')}.
      </p>
      {program.images.map((image, index) => (
        <Image key={index} image={image} />
      ))}
    </div>
  );
}

function Image({ image: { target, architecture, format, bytes, kernels } }: { image: ImageSummary }): ReactNode {
  const parts = [
    { name: FORMAT_NAMES[format], size: bytes.code },
    { name: 'WebAssembly for the CPU', size: bytes.wasm },
    { name: 'Kernel IR', size: bytes.kernelIr },
    { name: 'Constant data', size: bytes.constants },
  ].filter(({ size }) => size > 0);
  return (
    <article className="image" aria-label={`${target} image`}>
      <header>
        <h2>{target}</h2>
        {architecture && <code className="tag">{architecture}</code>}
        {format === 'none' && <span className="tag tag-caveat">its own format is not generated</span>}
        <span className="spacer" />
        <span className="muted">{countOf(kernels.length, 'kernel')}</span>
      </header>
      <dl>
        {parts.map(({ name, size }) => (
          <div key={name}>
            <dt className="muted">{name}</dt>
            <dd className="figure">{formatBytes(size)}</dd>
          </div>
        ))}
      </dl>
      {kernels.length > 0 && (
        <table className="table">
          <thead>
            <tr>
              <th>Kernel</th>
              <th>Shape</th>
              <th className="figure">Arguments</th>
            </tr>
          </thead>
          <tbody>
            {kernels.map((kernel) => (
              <KernelRow key={kernel.key} kernel={kernel} />
            ))}
          </tbody>
        </table>
      )}
    </article>
  );
}

function KernelRow({ kernel }: { kernel: KernelSummary }): ReactNode {
  return (
    <tr>
      <td>
        <KernelName kernel={kernel} />{' '}
        {kernel.aspects.map((aspect) => (
          <span key={aspect} className="tag">
            needs {aspect}
          </span>
        ))}
        <code className="mangled-name muted">{kernel.name}</code>
      </td>
      <td className="kernel-shape">
        {kernel.dimensions}-D {kernel.hasWorkGroups ? 'work-groups' : 'range'}
      </td>
      <td className="figure">{formatBytes(kernel.argumentBytes)}</td>
    </tr>
  );
}
