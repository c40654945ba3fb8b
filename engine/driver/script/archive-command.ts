/** `ar` and `llvm-ar`, as far as a build uses them. */
import { errorAt } from '../../diagnostic.ts';
import { readArchive } from '../../formats/archive.ts';
import { writeArchive } from '../../formats/archive-writer.ts';
import { ByteReader } from '../../formats/bytes.ts';
import { fileNameOf } from '../../toolchain/files.ts';
import type { Messages } from '../command/messages.ts';
import type { Workspace } from './workspace.ts';

/** Throws a DiagnosticError if the command cannot be carried out. */
export function runArchiver(words: readonly string[], workspace: Workspace, messages: Messages): void {
  const [program = '', ...args] = words.filter((word) => !word.startsWith('--'));
  const at = args.findIndex((word) => /\.(a|lib)$/.test(word));
  const [name = '', ...inputs] = args.slice(at);
  const letters = args.slice(0, at).join('').replaceAll('-', '');
  if (/^[stv]+$/.test(letters)) {
    return messages.add('note', `'${words.join(' ')}' is left out: it changes no member`);
  }
  if (!/^[csuvDUSTP]*[rq][csuvDUSTP]*$/.test(letters)) {
    throw errorAt(
      'command-line',
      `'${program} ${letters}' is not supported: archives are made with r or q, as in 'ar rcs'`,
    );
  }

  const existing = workspace.readNamed(name);
  const members = (existing ? readArchive(new ByteReader(existing, name)) : []).map((member) => ({
    name: member.name,
    bytes: member.contents.bytes,
  }));
  // Two inputs of one name are both kept; only a member from before is replaced.
  const replaceable = members.map((member): string | undefined => (letters.includes('r') ? member.name : undefined));
  for (const input of workspace.locateInputs(inputs, messages)) {
    const bytes = workspace.readNamed(input);
    if (!bytes) throw errorAt('input', `${program}: ${input}: No such file or directory`);
    const index = replaceable.indexOf(fileNameOf(input));
    if (index >= 0) replaceable[index] = undefined;
    members[index >= 0 ? index : members.length] = { name: fileNameOf(input), bytes };
  }
  workspace.write(name, writeArchive(members));
}
