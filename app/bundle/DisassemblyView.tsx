import { useCallback, useMemo, type ReactNode } from 'react';
import { useStore } from 'zustand';
import { type Format, FORMATS } from '../../engine/formats/signatures.ts';
import { type CodeNode, codeOf, codeRequest, lineAt } from '../../engine/inspect/code-request.ts';
import { contains } from '../../engine/inspect/tree.ts';
import { CodeView } from '../code/CodeView.tsx';
import { type Language, LANGUAGES } from '../code/languages.ts';
import { useBuild } from '../state/build.ts';
import { Empty } from '../ui/Empty.tsx';
import { useAnswer } from '../ui/use-answer.ts';
import { inspector } from './inspector.ts';
import type { FileCursor } from './place.ts';

const LANGUAGE_OF: Partial<Record<Format, Language>> = {
  spirv: LANGUAGES.spirv,
  ptx: LANGUAGES.ptx,
  wgsl: LANGUAGES.wgsl,
  wasm: LANGUAGES.wasm,
};
const NO_SOURCES = [] as const;

interface Props {
  readonly cursor: FileCursor;
  readonly isBuilt: boolean;
}

export default function DisassemblyView({ cursor, isBuilt }: Props): ReactNode {
  const node = useStore(cursor.store, (place) => place.node);
  const code = useMemo(() => codeOf(cursor.file.root, node.id), [cursor, node]);
  if (code) return <Code cursor={cursor} isBuilt={isBuilt} code={code} />;
  return (
    <Empty title="Nothing to disassemble here">
      syclpad reads SPIR-V, PTX, WGSL, WebAssembly and LLVM IR. Machine code takes its vendor’s own disassembler:
      extract it for that.
    </Empty>
  );
}

function Code({ cursor, isBuilt, code }: Props & { code: CodeNode }): ReactNode {
  const ask = useCallback((wanted: CodeNode) => inspector.disassemble(codeRequest(cursor.file, wanted)), [cursor]);
  const latest = useAnswer(code, ask);
  const answer = latest?.question === code ? latest : undefined;
  const lines = answer?.value?.lines;
  const { format, span } = code.content;
  const sources = useBuild((state) => (isBuilt ? state.sources : NO_SOURCES));
  const at = useStore(cursor.store, (place) => place.codeCursor);
  const markedLine = useMemo(
    () => (lines && contains(span, at) ? lineAt(lines, at.start) : undefined),
    [lines, span, at],
  );
  const pickLine = useCallback(
    (index: number) => cursor.selectByte({ space: span.space, start: lines?.[index]?.offset ?? span.start }, code),
    [cursor, code, lines, span],
  );

  if (!answer)
    return <div className="empty">{format === 'llvm-bc' ? 'Reading the bitcode with clang…' : 'Disassembling…'}</div>;
  const caveat = answer.failure ?? answer.value?.caveat;
  if (!lines?.length) return <Empty title={`This ${FORMATS[format].title} cannot be shown`}>{caveat}</Empty>;
  return (
    <div className="column">
      <div className="fill">
        <CodeView
          listing={lines}
          language={LANGUAGE_OF[format] ?? LANGUAGES.llvm}
          sources={sources}
          markedLine={markedLine}
          onPickLine={pickLine}
        />
      </div>
      {caveat !== undefined && <p className="bundle-caveat">{caveat}</p>}
    </div>
  );
}
