import type { ReactNode } from 'react';

/** Each key is the class of a swatch, and its value says what the swatch means. */
export function Legend({ items }: { items: Record<string, string | false | undefined> }): ReactNode {
  return (
    <ul className="run-legend" aria-label="Legend">
      {Object.entries(items)
        .filter(([, meaning]) => meaning)
        .map(([look, meaning]) => (
          <li key={look}>
            <span className={`swatch ${look}`} />
            {meaning}
          </li>
        ))}
    </ul>
  );
}
