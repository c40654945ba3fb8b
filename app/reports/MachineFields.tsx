import type { ReactNode } from 'react';
import { STOCK_MACHINES } from '../../engine/lab/machines.ts';
import { CodeField } from '../files/CodeField.tsx';
import { Choice } from '../files/Finding.tsx';

interface Props {
  /** A listing, or empty for the real devices. */
  readonly machine: string;
  readonly reported: string | undefined;
  readonly onChange: (machine: string) => void;
}

export function MachineFields({ machine, reported, onChange }: Props): ReactNode {
  const known = [
    { title: 'This computer', listing: '' },
    ...(reported === undefined ? [] : [{ title: "Simulated: the report's devices", listing: reported }]),
    ...Object.values(STOCK_MACHINES).map(({ title, listing }) => ({ title: `Simulated: ${title}`, listing })),
  ];
  const isKnown = known.some(({ listing }) => listing === machine);
  const choices = isKnown ? known : [...known, { title: 'Simulated: the listing below', listing: machine }];
  return (
    <>
      <Choice
        label="Machine"
        titles={choices.map(({ title }) => title)}
        chosen={choices.findIndex(({ listing }) => listing === machine)}
        onChoose={(index) => onChange(choices[index]?.listing ?? '')}
      />
      {machine !== '' && <CodeField label="Device listing" value={machine} onChange={onChange} />}
    </>
  );
}
