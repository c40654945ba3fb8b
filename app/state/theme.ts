/** How the page looks: its theme, and the size of its panes' text. */
import { create } from 'zustand';
import { readLocal, writeLocal } from '../project/web-storage.ts';

export type Theme = 'light' | 'dark';
export type ThemeChoice = Theme | 'system';

export const TEXT_SCALES = { normal: 1, large: 1.25, presentation: 1.6 };
export type TextSize = keyof typeof TEXT_SCALES;

const THEME_KEY = 'syclpad.theme';
const SIZE_KEY = 'syclpad.text-size';
const systemIsDark = matchMedia('(prefers-color-scheme: dark)');

interface ThemeState {
  readonly choice: ThemeChoice;
  readonly theme: Theme;
  readonly textSize: TextSize;
}

export const useTheme = create<ThemeState>(() => ({
  ...themeFor((['light', 'dark'] as const).find((theme) => theme === readLocal(THEME_KEY)) ?? 'system'),
  textSize: (['large', 'presentation'] as const).find((size) => size === readLocal(SIZE_KEY)) ?? 'normal',
}));

export function startTheme(): void {
  const apply = ({ theme, textSize }: ThemeState): void => {
    document.documentElement.dataset.theme = theme;
    document.documentElement.style.setProperty('--text-scale', String(TEXT_SCALES[textSize]));
  };
  apply(useTheme.getState());
  useTheme.subscribe(apply);
  systemIsDark.addEventListener('change', () => useTheme.setState(({ choice }) => themeFor(choice)));
}

/** Without storage a choice lasts for this visit. */
export function chooseTheme(choice: ThemeChoice): void {
  useTheme.setState(themeFor(choice));
  writeLocal(THEME_KEY, choice);
}

export function chooseTextSize(textSize: TextSize): void {
  useTheme.setState({ textSize });
  writeLocal(SIZE_KEY, textSize);
}

function themeFor(choice: ThemeChoice): Pick<ThemeState, 'choice' | 'theme'> {
  return { choice, theme: choice !== 'system' ? choice : systemIsDark.matches ? 'dark' : 'light' };
}
