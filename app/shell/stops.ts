/** The places that skip links and F6 lead to, in the page's order. */

const STOPS = {
  controls: { area: '.header', target: 'button' },
  editor: { area: '[aria-label="Source"] .monaco-host', target: '[role="textbox"]' },
  command: { area: '.command-bar', target: 'input, textarea' },
  results: { area: '[aria-label="Results"]', target: '[role="tab"][aria-selected="true"]' },
};

export type Stop = keyof typeof STOPS;

/** False when that part of the page is hidden. */
export function focusStop(stop: Stop): boolean {
  const target = document.querySelector(STOPS[stop].area)?.querySelector<HTMLElement>(STOPS[stop].target);
  target?.focus();
  return target === document.activeElement;
}

export function focusNextStop(direction: 'forward' | 'back'): void {
  const stops = Object.keys(STOPS) as Stop[];
  if (direction === 'back') stops.reverse();
  const current = stops.findIndex((stop) => document.activeElement?.closest(STOPS[stop].area));
  [...stops.slice(current + 1), ...stops].some(focusStop);
}
