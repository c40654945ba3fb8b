import { useState, type ReactNode } from 'react';
import { bytesOfSpace } from '../../engine/inspect/tree.ts';
import type { FileCursor } from './place.ts';

export function GoToOffset({ cursor }: { cursor: FileCursor }): ReactNode {
  const [text, setText] = useState('');
  const go = (input: HTMLInputElement): void => {
    const { space } = cursor.store.getState().cursor;
    const { length } = bytesOfSpace(cursor.file, space);
    const start = /^(\d+|0x[\da-f]+)$/i.test(text.trim()) ? Number(text) : length;
    input.setCustomValidity(start < length ? '' : `Give an offset below ${length}, in decimal or after 0x.`);
    if (input.reportValidity()) cursor.selectByte({ space, start });
  };
  return (
    <input
      className="field field-code hex-go-to"
      aria-label="Go to offset"
      placeholder="Go to offset"
      enterKeyHint="go"
      spellCheck={false}
      value={text}
      onChange={({ target }) => {
        target.setCustomValidity('');
        setText(target.value);
      }}
      onKeyDown={({ key, currentTarget }) => {
        if (key === 'Enter') go(currentTarget);
      }}
    />
  );
}
