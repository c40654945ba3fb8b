/** Pairing with the local agent. Its URL holds the token, so it goes nowhere but to the runner and this tab's storage. */
import { create } from 'zustand';
import type { Greeting } from '../../engine/agent/protocol.ts';
import { DiagnosticError } from '../../engine/diagnostic.ts';
import { messageOf } from '../../engine/expect.ts';
import { asSentence } from '../ui/format.ts';
import { replaceRunner } from './machine.ts';
import { dismissNotice, showNotice } from './notices.ts';
import { chooseDevice, useProject } from './project.ts';
import { stopRun } from './run-project.ts';

const STORAGE_KEY = 'syclpad-agent';

export type Pairing =
  | { readonly phase: 'unpaired' | 'pairing' }
  | { readonly phase: 'failed'; readonly reason: string }
  | ({ readonly phase: 'paired'; readonly address: string } & Pick<Greeting, 'devices' | 'notices'>);

export const useAgent = create<{ readonly pairing: Pairing }>(() => ({ pairing: { phase: 'unpaired' } }));

export async function pairAgent(url: string): Promise<void> {
  useAgent.setState({ pairing: { phase: 'pairing' } });
  dismissNotice('agent');
  try {
    const { greetAgent } = await import('../../engine/agent/devices.ts');
    const { devices, notices } = await greetAgent(url, (address) => new WebSocket(address));
    stopRun();
    await replaceRunner({ agentUrl: url });
    withStorage((storage) => storage.setItem(STORAGE_KEY, url));
    useAgent.setState({ pairing: { phase: 'paired', address: new URL(url).host, devices, notices } });
  } catch (error) {
    withStorage((storage) => storage.removeItem(STORAGE_KEY));
    useAgent.setState({ pairing: { phase: 'failed', reason: explain(error) } });
  }
}

export function disconnectAgent(): void {
  const { pairing } = useAgent.getState();
  if (pairing.phase !== 'paired') return;
  const { device } = useProject.getState();
  if (pairing.devices.some(({ backend }) => device.startsWith(`${backend}:`))) chooseDevice('');
  withStorage((storage) => storage.removeItem(STORAGE_KEY));
  useAgent.setState({ pairing: { phase: 'unpaired' } });
  stopRun();
  void replaceRunner({});
}

/** Pairs again after a reload. */
export async function restorePairing(): Promise<void> {
  const url = withStorage((storage) => storage.getItem(STORAGE_KEY));
  if (!url) return;
  await pairAgent(url);
  const { pairing } = useAgent.getState();
  if (pairing.phase === 'failed')
    showNotice({ id: 'agent', tone: 'warning', text: `This tab is no longer paired. ${pairing.reason}` });
}

function explain(error: unknown): string {
  const [diagnostic] = error instanceof DiagnosticError ? error.diagnostics : [];
  // A browser's own message may quote the URL.
  const message = diagnostic?.message ?? messageOf(error).replace(/token=\w+/g, 'token=…');
  return asSentence(message);
}

/** A browser may forbid storage, and a pairing then lasts until the next reload. */
function withStorage<T>(access: (storage: Storage) => T): T | undefined {
  try {
    return access(sessionStorage);
  } catch {
    return undefined;
  }
}
