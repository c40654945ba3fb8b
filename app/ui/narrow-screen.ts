import { useSyncExternalStore } from 'react';

const narrowScreen = matchMedia('(max-width: 760px)');

export function isNarrow(): boolean {
  return narrowScreen.matches;
}

export function onScreenChange(listener: () => void): () => void {
  narrowScreen.addEventListener('change', listener);
  return () => narrowScreen.removeEventListener('change', listener);
}

export function useIsNarrow(): boolean {
  return useSyncExternalStore(onScreenChange, isNarrow);
}
