import { TriangleAlert } from 'lucide-react';
import { useDeferredValue, useMemo, useState, type ReactNode } from 'react';
import { LinkError } from '../../engine/share/link-error.ts';
import { createLink, SAFE_LINK_LENGTH } from '../../engine/share/link.ts';
import { downloadProjectZip } from '../files/download-zip.ts';
import { useProject } from '../state/project.ts';
import { CopyButton } from '../ui/CopyButton.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { asSentence } from '../ui/format.ts';
import { Tabs } from '../ui/Tabs.tsx';
import { currentState, siteUrl } from './current-link.ts';
import { EmbedSnippet } from './EmbedSnippet.tsx';
import { ExerciseFields } from './ExerciseFields.tsx';
import './share.css';

const TABS = [
  { id: 'exercise', title: 'Notes and exercise' },
  { id: 'embed', title: 'Embed' },
] as const;

export default function ShareDialog({ onClose }: { onClose: () => void }): ReactNode {
  const [tab, setTab] = useState<(typeof TABS)[number]['id']>('exercise');
  // Typing notes must not wait for a large project to be compressed.
  const project = useDeferredValue(useProject((state) => state.project));
  const link = useMemo(() => {
    try {
      return createLink({ ...currentState(), project }, siteUrl());
    } catch (error) {
      if (error instanceof LinkError) return error;
      throw error;
    }
  }, [project]);

  return (
    <Dialog title="Share this project" size="medium" onClose={onClose}>
      {link instanceof LinkError ? <TooLong>{asSentence(link.reason)}</TooLong> : <LinkField link={link} />}
      <div className="bar share-tabs">
        <Tabs label="More ways to share" tabs={TABS} selected={tab} onSelect={setTab} />
      </div>
      <div className="share-panel" role="tabpanel" aria-label={TABS.find(({ id }) => id === tab)?.title}>
        {tab === 'exercise' && <ExerciseFields />}
        {tab === 'embed' && (link instanceof LinkError ? 'An embed needs a link.' : <EmbedSnippet link={link} />)}
      </div>
    </Dialog>
  );
}

function LinkField({ link }: { link: string }): ReactNode {
  return (
    <>
      <div className="share-row">
        <input
          className="field field-code"
          aria-label="Link"
          value={link}
          readOnly
          data-autofocus
          onFocus={({ target }) => selectFromStart(target)}
        />
        <CopyButton label="Copy link" look="primary" text={link} />
      </div>
      <p className="muted">
        <b className="figure">{link.length.toLocaleString('en')} characters.</b> The whole project is in the link, and
        no server sees it.
      </p>
      {link.length > SAFE_LINK_LENGTH && (
        <TooLong>
          This link is too long for some chat and mail programs, which cut links at{' '}
          {SAFE_LINK_LENGTH.toLocaleString('en')} characters.
        </TooLong>
      )}
    </>
  );
}

function selectFromStart(field: HTMLInputElement): void {
  field.select();
  // Taking the focus scrolls a field to its end, after this has run.
  requestAnimationFrame(() => (field.scrollLeft = 0));
}

function TooLong({ children }: { children: ReactNode }): ReactNode {
  return (
    <div className="share-warning" role="alert">
      <TriangleAlert size={16} />
      <p>{children}</p>
      <button type="button" className="button" onClick={() => void downloadProjectZip()}>
        Download the zip
      </button>
    </div>
  );
}
