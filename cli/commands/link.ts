import { withSycl } from '../../engine/driver/command/compilers.ts';
import { joinCommandLine } from '../../engine/driver/split-command.ts';
import { errorAt } from '../../engine/diagnostic.ts';
import { createProject } from '../../engine/project/project.ts';
import { selectionEnvironment } from '../../engine/runtime/selection.ts';
import { createLink, SAFE_LINK_LENGTH } from '../../engine/share/link.ts';
import { decodeSource, strictUtf8 } from '../../engine/source/decode.ts';
import { readInput } from '../disk.ts';
import { readInvocation } from '../options.ts';
import { packFiles } from '../pack-files.ts';
import { loneCommand } from '../pasted-commands.ts';
import type { Report } from '../report.ts';
import { EXIT, wrongCall } from '../status.ts';
import { DEFAULT_PORT } from './serve.ts';

const OWN_OPTIONS = ['--base', '--notes', '--expected', '--input', '--data'];

export function link(args: readonly string[], report: Report): number {
  const { flags, programArgs, toolchain, check, machine, timeLimitSeconds, agentUrl, valuesOf } = readInvocation(
    args,
    report,
    OWN_OPTIONS,
  );
  const base = readBase(valuesOf('--base').at(-1));
  const textOf = (option: string, decode = decodeSource): string => {
    const file = valuesOf(option).at(-1);
    if (file === undefined) return '';
    const text = decode(readInput(file));
    if (text === undefined) throw errorAt('link', `${option} takes a text file, and '${file}' is not one`);
    return text;
  };
  if (agentUrl !== undefined) report.note('link', "--agent is left out: an agent's address never goes into a link");

  const pasted = loneCommand(flags);
  const { words, files, dataFiles } = packFiles(withSycl(pasted.words), valuesOf('--data'), report);
  const variables = Object.entries({ ...selectionEnvironment(process.env), ...pasted.variables }).map(
    ([name, value]) => `${name}=${joinCommandLine([value])}`,
  );
  const project = createProject({
    ...{ files, dataFiles, toolchain, machine: machine ?? '', timeLimitSeconds },
    command: [...variables, joinCommandLine(words)].join(' '),
    programArguments: joinCommandLine([...pasted.programArgs, ...programArgs]),
    input: textOf('--input', strictUtf8),
    notes: textOf('--notes'),
    expectedOutput: textOf('--expected'),
  });

  const text = createLink({ project, device: '', check, view: {} }, base);
  process.stdout.write(`${text}\n`);
  if (text.length > SAFE_LINK_LENGTH) {
    const message = `this link has ${text.length} characters, and some chat and mail programs cut links at ${SAFE_LINK_LENGTH}`;
    report.say({ severity: 'warning', kind: 'link', message, locations: [] });
  }
  return EXIT.success;
}

function readBase(text = `http://127.0.0.1:${DEFAULT_PORT}/`): string {
  if (/^https?:\/\//i.test(text) && URL.canParse(text)) return new URL(text).href;
  throw wrongCall(`--base takes the playground's address, starting with http:// or https://, not '${text}'`);
}
