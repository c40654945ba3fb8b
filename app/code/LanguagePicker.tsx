import type { ReactNode } from 'react';
import type { CodeLanguage } from '../../engine/inspect/kernel-code.ts';
import { Tabs } from '../ui/Tabs.tsx';
import { LANGUAGE_IDS, LANGUAGES } from './languages.ts';

const CHOICES = LANGUAGE_IDS.map((id) => ({ id, title: LANGUAGES[id].title }));

interface Props {
  readonly language: CodeLanguage;
  readonly onLanguage: (language: CodeLanguage) => void;
}

/** Tabs where they fit, and a list where they do not: `code.css` shows one of the two. */
export function LanguagePicker({ language, onLanguage }: Props): ReactNode {
  return (
    <>
      <Tabs label="Language" look="segmented" tabs={CHOICES} selected={language} onSelect={onLanguage} />
      <select
        className="field code-language"
        aria-label="Language"
        value={language}
        onChange={({ target }) => onLanguage(target.value as CodeLanguage)}
      >
        {CHOICES.map(({ id, title }) => (
          <option key={id} value={id}>
            {title}
          </option>
        ))}
      </select>
    </>
  );
}
