import { useState, type ReactNode } from 'react';
import { LOOPBACK_NAMES } from '../../engine/agent/address.ts';
import { VERBATIM } from '../editor/verbatim.ts';
import { pairAgent, type Pairing } from '../state/agent.ts';

/** The agent lets in a page from another computer only when it is told to. */
const COMMAND = `npx syclpad agent${LOOPBACK_NAMES.includes(location.hostname) ? '' : ` --allow-origin ${location.origin}`}`;

export function PairingForm({ pairing, onClose }: { pairing: Pairing; onClose: () => void }): ReactNode {
  const [url, setUrl] = useState('');
  const isPairing = pairing.phase === 'pairing';
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        // If it fails, the next paste replaces it.
        event.currentTarget.querySelector('input')?.select();
        void pairAgent(url.trim());
      }}
    >
      <p className="muted">
        A browser cannot reach those drivers. The agent is a small program on this computer that lends their devices to
        this tab. It needs no compiler and no toolkit.
      </p>
      <ol className="agent-steps">
        <li>
          Start it in a terminal, in syclpad's folder.
          <code className="agent-command">{COMMAND}</code>
        </li>
        <li>
          <label>
            Paste the URL that it prints.
            <input
              className="field field-code"
              placeholder="ws://127.0.0.1:…/?token=…"
              aria-invalid={pairing.phase === 'failed'}
              value={url}
              onChange={({ target }) => setUrl(target.value)}
              {...VERBATIM}
            />
          </label>
        </li>
      </ol>
      {pairing.phase === 'failed' && (
        <p className="agent-failure" role="alert">
          {pairing.reason}
        </p>
      )}
      <p className="muted">
        Kernels then run as native code, outside the browser's sandbox. The URL is a secret, and stays in this tab.
      </p>
      <div className="dialog-buttons">
        <button type="button" className="button" onClick={onClose}>
          Cancel
        </button>
        <button type="submit" className="button button-primary" disabled={isPairing || url.trim() === ''}>
          {isPairing ? 'Pairing…' : 'Pair'}
        </button>
      </div>
    </form>
  );
}
