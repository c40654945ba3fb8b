const IS_APPLE = /Mac|iPhone|iPad/.test(navigator.userAgent);

/** Spells keys such as `Mod+Enter` as this keyboard names them. */
export function keyNames(keys: string): string {
  return IS_APPLE ? keys.replace('Mod', '⌘').replace('Alt', '⌥') : keys.replace('Mod', 'Ctrl');
}

export const RUN_SHORTCUT = keyNames('Mod+Enter');
export const CHECK_SHORTCUT = keyNames('Mod+Shift+Enter');
export const FORMAT_SHORTCUT = keyNames('Shift+Alt+F');

/** Listens in the capture phase, ahead of the editor, which has its own use for some keys. Returns the undoing. */
export function onShortcuts(actions: Readonly<Record<string, () => void>>): () => void {
  const listener = (event: KeyboardEvent): void => {
    const held = { Mod: event.ctrlKey || event.metaKey, Shift: event.shiftKey, Alt: event.altKey };
    const modifiers = Object.entries(held).flatMap(([name, isHeld]) => (isHeld ? name : []));
    const action = actions[[...modifiers, event.key].join('+')];
    if (!action || document.querySelector(':modal')) return;
    event.preventDefault();
    event.stopPropagation();
    if (!event.repeat) action();
  };
  window.addEventListener('keydown', listener, true);
  return () => window.removeEventListener('keydown', listener, true);
}
