import { useId, type ReactNode } from 'react';

interface Props<Id extends string> {
  readonly label: string;
  readonly options: readonly { readonly id: Id; readonly title: ReactNode }[];
  readonly selected: Id;
  readonly onSelect: (id: Id) => void;
}

/** A choice among a few values, as radio buttons. To switch between views, use `Tabs`. */
export function Segmented<Id extends string>({ label, options, selected, onSelect }: Props<Id>): ReactNode {
  const name = useId();
  return (
    <div className="segmented" role="radiogroup" aria-label={label}>
      {options.map(({ id, title }) => (
        <label key={id}>
          <input type="radio" name={name} checked={id === selected} onChange={() => onSelect(id)} />
          {title}
        </label>
      ))}
    </div>
  );
}
