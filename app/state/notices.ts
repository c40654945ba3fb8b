/** Messages across the top of the page, which stay until they are dismissed. */
import { create } from 'zustand';

export interface Notice {
  /** A notice replaces the one with the same id. */
  readonly id: string;
  readonly tone: 'info' | 'warning' | 'error';
  readonly text: string;
  /** Performing it dismisses the notice. */
  readonly action?: { readonly label: string; readonly perform: () => void };
}

export const useNotices = create<{ readonly notices: readonly Notice[] }>(() => ({ notices: [] }));

export function showNotice(notice: Notice): void {
  useNotices.setState(({ notices }) => ({ notices: [...notices.filter(({ id }) => id !== notice.id), notice] }));
}

export function dismissNotice(id: string): void {
  const { notices } = useNotices.getState();
  const others = notices.filter((notice) => notice.id !== id);
  if (others.length < notices.length) useNotices.setState({ notices: others });
}
