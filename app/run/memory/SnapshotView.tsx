import { Download } from 'lucide-react';
import { useMemo, useState, type ReactNode } from 'react';
import { create } from 'zustand';
import type { Elements } from '../../../engine/runtime/memory/allocations.ts';
import { defaultScalar, defaultWidth, MemoryGrid } from '../../../engine/trace/memory-grid.ts';
import { scalarOf, SCALARS, type ScalarName } from '../../../engine/trace/scalars.ts';
import { clamp } from '../../ui/clamp.ts';
import { download } from '../../ui/download.ts';
import { Empty } from '../../ui/Empty.tsx';
import { Segmented } from '../../ui/Segmented.tsx';
import { ToolButton } from '../../ui/ToolButton.tsx';
import { HeatMap } from './HeatMap.tsx';
import { LinePlot } from './LinePlot.tsx';
import { ValueTable } from './ValueTable.tsx';

const FORMS = [
  { id: 'table', title: 'Table', Form: ValueTable },
  { id: 'plot', title: 'Line plot', Form: LinePlot },
  { id: 'heat', title: 'Heat map', Form: HeatMap },
] as const;

const useForm = create<{ readonly form: (typeof FORMS)[number]['id'] }>(() => ({ form: 'table' }));

/** What the user has chosen in place of the allocation's own type and shape. */
export interface Reading {
  readonly type?: ScalarName;
  /** As typed, so that the field may be empty for a moment. */
  readonly width?: string;
}

interface Props {
  readonly name: string;
  readonly bytes: Uint8Array;
  readonly isUnwritten: boolean;
  readonly elements: Elements;
  readonly offset: number;
  readonly reading: Reading;
  readonly onAdjust: (change: Reading) => void;
}

export function SnapshotView({ name, bytes, isUnwritten, elements, offset, reading, onAdjust }: Props): ReactNode {
  const { form } = useForm();
  const type = reading.type ?? defaultScalar(elements);
  const count = Math.floor(bytes.length / SCALARS[type].bytes);
  const ownWidth = defaultWidth(elements, type);
  const width = clamp(Math.floor(Number(reading.width)) || ownWidth, 1, Math.max(count, ownWidth));
  const grid = useMemo(() => new MemoryGrid(bytes, offset, type, width), [bytes, offset, type, width]);
  const [cursor, setCursor] = useState(0);
  const { Form } = FORMS.find(({ id }) => id === form) ?? FORMS[0];
  return (
    <>
      <div className="memory-controls">
        <Segmented label="Form" options={FORMS} selected={form} onSelect={(id) => useForm.setState({ form: id })} />
        <select
          className="field"
          aria-label="Type"
          value={type}
          onChange={({ target }) => onAdjust({ type: target.value as ScalarName })}
        >
          {Object.keys(SCALARS).map((scalar) => (
            <option key={scalar}>{scalar}</option>
          ))}
        </select>
        <label className="muted">
          Width{' '}
          <input
            className="field"
            type="number"
            min={1}
            value={reading.width ?? width}
            onChange={({ target }) => onAdjust({ width: target.value })}
          />
        </label>
        <span className="spacer" />
        <ToolButton
          icon={Download}
          label="CSV"
          iconOnly="never"
          onClick={() => download(`${name.replaceAll(' ', '-')}.csv`, grid.toCsv())}
        />
      </div>
      {isUnwritten && <p className="run-note">Nothing has written this memory yet, so its values mean nothing.</p>}
      {!reading.type && !scalarOf(elements) && (
        <p className="run-note">
          {elements.type === 'void' ? 'This memory has no type' : `${elements.type} is not made of one known scalar`},
          so it is shown as {type}. Choose another type to read it as that.
        </p>
      )}
      {count > 0 ? (
        <Form key={`${type} ${width}`} grid={grid} cursor={Math.min(cursor, count - 1)} onMove={setCursor} />
      ) : (
        <Empty title="No value to show">The allocation is smaller than one {type}.</Empty>
      )}
    </>
  );
}
