import { type OpenedLink, versionCaveat } from '../../engine/share/content.ts';
import { LinkError } from '../../engine/share/link-error.ts';
import { readLink } from '../../engine/share/link.ts';
import { showNotice } from '../state/notices.ts';
import { openProject } from '../state/project.ts';
import { useRunMode } from '../state/run-mode.ts';
import { asSentence } from '../ui/format.ts';
import { restoreView } from './linked-view.ts';
import { offerAnotherDevice } from './offer-device.ts';

const NOTICE = 'link';

/** Shows the link's project, or a notice of why it cannot. It runs nothing. */
export function openLink(text: string): OpenedLink | undefined {
  let link: OpenedLink;
  try {
    link = readLink(text);
  } catch (error) {
    if (!(error instanceof LinkError)) throw error;
    showNotice({ id: NOTICE, tone: 'error', text: asSentence(error.reason) });
    return undefined;
  }
  const { project, device, check, view } = link;
  const heading = /^#{1,2} (.{1,80})$/m.exec(project.notes)?.[1];
  openProject({ ...project, untrusted: true }, { title: heading ?? 'Shared link', device });
  restoreView(view);
  useRunMode.setState({ check });
  offerAnotherDevice();
  const caveat = versionCaveat(link);
  if (caveat !== undefined) showNotice({ id: NOTICE, tone: 'warning', text: asSentence(caveat) });
  return link;
}
