/** localStorage and sessionStorage, which a browser may forbid and a user may have filled. */

type Area = 'localStorage' | 'sessionStorage';

export function readLocal(key: string, area: Area = 'localStorage'): string | undefined {
  try {
    return globalThis[area].getItem(key) ?? undefined;
  } catch {
    return undefined;
  }
}

/** Undefined removes the key. False when the browser refused. */
export function writeLocal(key: string, value: string | undefined, area: Area = 'localStorage'): boolean {
  try {
    if (value === undefined) globalThis[area].removeItem(key);
    else globalThis[area].setItem(key, value);
    return true;
  } catch {
    return false;
  }
}

export function localKeys(): string[] {
  try {
    return Object.keys(localStorage);
  } catch {
    return [];
  }
}
