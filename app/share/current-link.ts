import type { LinkState } from '../../engine/share/content.ts';
import { createLink } from '../../engine/share/link.ts';
import { useProject } from '../state/project.ts';
import { useRunMode } from '../state/run-mode.ts';
import { describeView } from './linked-view.ts';

/** A link to what is on the screen. Throws a `LinkError` if the project is too large for one. */
export function currentLink(): string {
  return createLink(currentState(), siteUrl());
}

export function currentState(): LinkState {
  const { project, device } = useProject.getState();
  return { project, device, check: useRunMode.getState().check, view: describeView() };
}

export function siteUrl(): string {
  return new URL('.', document.baseURI).href;
}
