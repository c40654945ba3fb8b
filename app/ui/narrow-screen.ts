import { useSyncExternalStore } from 'react';

const narrowScreen = matchMedia('(max-width: 760px)');

function onScreenChange(listener: () => void): () => void {
  narrowScreen.addEventListener('change', listener);
  return () => narrowScreen.removeEventListener('change', listener);
}

export function useIsNarrow(): boolean {
  return useSyncExternalStore(onScreenChange, () => narrowScreen.matches);
}
