import { messageOf } from '../../engine/expect.ts';
import { showNotice } from '../state/notices.ts';
import { download } from './download.ts';

/** False when it failed, in which case the user has been told. */
export async function copyText(text: string | Promise<string>): Promise<boolean> {
  let ready: string | undefined;
  try {
    ready = await text;
    await navigator.clipboard.writeText(ready);
    return true;
  } catch (error) {
    const contents = ready;
    showNotice({
      id: 'clipboard',
      tone: 'error',
      text: `Nothing was copied: ${contents === undefined ? messageOf(error) : 'the browser refused the clipboard.'}`,
      action:
        contents === undefined ? undefined : { label: 'Download it', perform: () => download('syclpad.txt', contents) },
    });
    return false;
  }
}
