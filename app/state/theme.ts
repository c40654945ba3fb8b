import { create } from 'zustand';

export type Theme = 'light' | 'dark';

const KEY = 'syclpad.theme';
const systemIsDark = matchMedia('(prefers-color-scheme: dark)');

export const useTheme = create<{ readonly theme: Theme }>(() => ({ theme: savedTheme() ?? systemTheme() }));

/** The page follows the system until the user chooses otherwise. */
export function startTheme(): void {
  const apply = (): void => {
    document.documentElement.dataset.theme = useTheme.getState().theme;
  };
  apply();
  useTheme.subscribe(apply);
  systemIsDark.addEventListener('change', () => useTheme.setState({ theme: savedTheme() ?? systemTheme() }));
}

export function chooseTheme(theme: Theme): void {
  useTheme.setState({ theme });
  try {
    if (theme === systemTheme()) localStorage.removeItem(KEY);
    else localStorage.setItem(KEY, theme);
  } catch {
    // Without storage the choice lasts for this visit, and autosave has given the warning.
  }
}

function systemTheme(): Theme {
  return systemIsDark.matches ? 'dark' : 'light';
}

function savedTheme(): Theme | undefined {
  try {
    const saved = localStorage.getItem(KEY);
    return saved === 'light' || saved === 'dark' ? saved : undefined;
  } catch {
    return undefined;
  }
}
