import { createLink } from '../../engine/share/link.ts';
import { useProject } from '../state/project.ts';
import { useLinkedCheck } from './linked-check.ts';
import { describeView } from './linked-view.ts';

/** A link to what is on the screen. Throws a `LinkError` if the project is too large for one. */
export function currentLink(page: 'index' | 'embed' = 'index'): string {
  const { project, device } = useProject.getState();
  const state = { project, device, check: useLinkedCheck.getState().check, view: describeView() };
  return createLink(state, new URL(page === 'embed' ? 'embed.html' : '.', document.baseURI).href);
}
