import { errorAt } from '../diagnostic.ts';

export const LOOPBACK_NAMES: readonly string[] = ['127.0.0.1', 'localhost', '[::1]'];

/** Checks the URL that `syclpad agent` printed. No message repeats it, since it holds the token. */
export function readAgentUrl(text: string): URL {
  const url = URL.canParse(text.trim()) ? new URL(text.trim()) : undefined;
  if (url?.protocol !== 'ws:' || !url.searchParams.get('token')) {
    throw errorAt(
      'agent',
      "an agent's URL looks like ws://127.0.0.1:PORT/?token=TOKEN; it is the first line that 'syclpad agent' prints",
    );
  }
  if (!LOOPBACK_NAMES.includes(url.hostname)) {
    throw errorAt(
      'agent',
      "an agent is reached on this computer alone; to use another's, forward its port with ssh -L",
    );
  }
  return url;
}
