import { useState, type ReactNode } from 'react';
import type { CMakeOption } from '../../engine/project-files/cmake/configuration.ts';
import { type CMakeSettings, settingsIn } from '../../engine/project-files/cmake/read-cmake.ts';
import { VERBATIM } from '../editor/verbatim.ts';
import { Switch } from '../ui/Switch.tsx';
import { Finding } from './Finding.tsx';

const MOST_SHOWN = 40;

interface Props {
  readonly options: readonly CMakeOption[];
  readonly onChange: (settings: CMakeSettings) => void;
}

/** What the user would have given to `cmake` with `-D`. */
export function CMakeOptions({ options, onChange }: Props): ReactNode {
  const [switched, setSwitched] = useState<CMakeSettings>({});
  const [text, setText] = useState('');
  const change = (nextSwitched: CMakeSettings, nextText: string): void => {
    setSwitched(nextSwitched);
    setText(nextText);
    onChange({ ...nextSwitched, ...settingsIn(nextText) });
  };
  return (
    <Finding title="CMake options">
      {options.slice(0, MOST_SHOWN).map(({ name, help, isOn }) => (
        <Switch key={name} checked={isOn} onChange={(on) => change({ ...switched, [name]: on ? 'ON' : 'OFF' }, text)}>
          <code>{name}</code> <span className="muted">{help}</span>
        </Switch>
      ))}
      <input
        className="field field-code"
        aria-label="CMake variables"
        placeholder="-DCMAKE_BUILD_TYPE=Debug"
        value={text}
        onChange={({ target }) => change(switched, target.value)}
        {...VERBATIM}
      />
    </Finding>
  );
}
