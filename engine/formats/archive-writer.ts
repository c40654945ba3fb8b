import { ARCHIVE_MAGIC } from './archive.ts';
import { concatBytes, encodeText } from './bytes.ts';

/** A GNU archive with no dates, owners or symbol index, so that equal members give equal bytes. */
export function writeArchive(members: readonly { readonly name: string; readonly bytes: Uint8Array }[]): Uint8Array {
  let longNames = '';
  const parts = members.flatMap(({ name, bytes }) => {
    if (/^[ -~]{1,15}$/.test(name)) return member(`${name}/`, bytes);
    const offset = encodeText(longNames).length;
    longNames += `${name}/\n`;
    return member(`/${offset}`, bytes);
  });
  return concatBytes([encodeText(ARCHIVE_MAGIC), ...(longNames ? member('//', encodeText(longNames)) : []), ...parts]);
}

function member(name: string, bytes: Uint8Array): Uint8Array[] {
  const owner = `${'0'.padEnd(12)}${'0'.padEnd(6)}${'0'.padEnd(6)}${'644'.padEnd(8)}`;
  const header = `${name.padEnd(16)}${owner}${String(bytes.length).padEnd(10)}\`\n`;
  return [encodeText(header), bytes, encodeText(bytes.length % 2 === 1 ? '\n' : '')];
}
