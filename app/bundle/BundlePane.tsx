import { useMemo, type ReactNode } from 'react';
import { isInspectable } from '../../engine/formats/signatures.ts';
import { useBuild } from '../state/build.ts';
import { Empty } from '../ui/Empty.tsx';
import { asSentence } from '../ui/format.ts';
import { useAnswer } from '../ui/use-answer.ts';
import { BundleBar, OpenButton } from './BundleBar.tsx';
import { FileView } from './FileView.tsx';
import { inspector } from './inspector.ts';
import { type InspectedFile, keyOf, useBundleFiles } from './open.ts';
import { FileCursor } from './place.ts';
import './bundle.css';

/** A file is parsed once, and keeps its place while the user looks at another file or pane. */
const cursors = new WeakMap<Uint8Array, FileCursor>();

async function openCursor({ name, bytes }: InspectedFile): Promise<FileCursor> {
  const known = cursors.get(bytes);
  const cursor = known?.file.root.label === name ? known : new FileCursor(await inspector.inspect(bytes, name));
  cursors.set(bytes, cursor);
  return cursor;
}

export default function BundlePane(): ReactNode {
  const build = useBuild((state) => state.build);
  const { opened, chosen } = useBundleFiles();
  const built = useMemo(
    () =>
      Array.from(build?.outputs ?? [], ([name, bytes]): InspectedFile => ({ origin: 'built', name, bytes })).filter(
        ({ name, bytes }) => isInspectable(bytes) || name.endsWith('.wgsl'),
      ),
    [build],
  );
  const files = [...built, ...opened];
  const shown =
    files.find((file) => keyOf(file) === chosen) ??
    built.find(({ name }) => name === build?.program?.name) ??
    files.at(-1);

  return (
    <div className="column">
      {shown ? (
        <>
          <BundleBar files={files} shown={shown} />
          <Contents key={keyOf(shown)} file={shown} />
        </>
      ) : (
        <div className="empty">
          <h2>No file to inspect yet</h2>
          <p>
            Run the project to see what is inside its executable, objects and archives. Or drop here a file that DPC++
            made: an object, an archive, a program, a bundle, a fatbin, SPIR-V or LLVM bitcode.
          </p>
          <OpenButton />
        </div>
      )}
    </div>
  );
}

function Contents({ file }: { file: InspectedFile }): ReactNode {
  const answer = useAnswer(file, openCursor);
  if (answer?.value) return <FileView cursor={answer.value} isBuilt={file.origin === 'built'} />;
  return (
    <div className="fill">
      {answer?.failure === undefined ? (
        <div className="empty">Reading {file.name}…</div>
      ) : (
        <Empty title={`${file.name} could not be read`}>{asSentence(answer.failure)}</Empty>
      )}
    </div>
  );
}
