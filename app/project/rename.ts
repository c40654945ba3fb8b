const WORD = /"[^"\n]*"|'[^'\n]*'|[^\s;&|<>]+/g;

/** Replaces each word that is the file's name, whether bare, quoted or after `./`. */
export function renameInCommand(command: string, name: string, newName: string): string {
  const spelling = /^[\w./+-]+$/.test(newName) ? newName : `"${newName.replace(/["$`]/g, '\\$&')}"`;
  const plain = (word: string): string => word.replace(/^(["'])(.*)\1$/, '$2').replace(/^\.\//, '');
  return command.replace(WORD, (word) => (plain(word) === name ? spelling : word));
}
