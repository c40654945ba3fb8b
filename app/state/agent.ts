/** Pairing with the local agent. Its URL holds the token, so it goes nowhere but to the runner and this tab's storage. */
import { create } from 'zustand';
import type { Greeting } from '../../engine/agent/protocol.ts';
import { reasonOf } from '../../engine/diagnostic.ts';
import { readLocal, writeLocal } from '../project/web-storage.ts';
import { asSentence } from '../ui/format.ts';
import { replaceRunner } from './machine.ts';
import { dismissNotice, showNotice } from './notices.ts';
import { chooseDevice, useProject } from './project.ts';
import { stopRun } from './run-project.ts';

/** Where the browser forbids storage, a pairing lasts until the next reload. */
const STORAGE_KEY = 'syclpad.agent';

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
    writeLocal(STORAGE_KEY, url, 'sessionStorage');
    useAgent.setState({ pairing: { phase: 'paired', address: new URL(url).host, devices, notices } });
  } catch (error) {
    writeLocal(STORAGE_KEY, undefined, 'sessionStorage');
    // A browser's own message may quote the URL.
    const reason = asSentence(reasonOf(error).replace(/token=\w+/g, 'token=…'));
    useAgent.setState({ pairing: { phase: 'failed', reason } });
  }
}

export function disconnectAgent(): void {
  const { pairing } = useAgent.getState();
  if (pairing.phase !== 'paired') return;
  const { device } = useProject.getState();
  if (pairing.devices.some(({ backend }) => device.startsWith(`${backend}:`))) chooseDevice('');
  writeLocal(STORAGE_KEY, undefined, 'sessionStorage');
  useAgent.setState({ pairing: { phase: 'unpaired' } });
  stopRun();
  void replaceRunner({});
}

/** Pairs again after a reload. */
export async function restorePairing(): Promise<void> {
  const url = readLocal(STORAGE_KEY, 'sessionStorage');
  if (!url) return;
  await pairAgent(url);
  const { pairing } = useAgent.getState();
  if (pairing.phase === 'failed')
    showNotice({ id: 'agent', tone: 'warning', text: `This tab is no longer paired. ${pairing.reason}` });
}
