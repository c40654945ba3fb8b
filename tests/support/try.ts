/** `npm run try -- [--agent] [--device a,b] [--dump DIR] [-FLAG...] FILE...`: runs many programs on one warm compiler. */
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { startAgent } from '../../agent/server.ts';
import { diskFiles } from '../../cli/disk.ts';
import { formatDiagnostic } from '../../engine/diagnostic.ts';
import { readExecutable } from '../../engine/formats/executable.ts';
import { createNodeRunner } from '../../workers/node/runner.ts';
import { executableOf, run, sharedDriver } from './programs.ts';

const args = process.argv.slice(2);
const option = (name: string) => (args.includes(name) ? args.splice(args.indexOf(name), 2)[1] : undefined);
const devices = (option('--device') ?? 'native_cpu').split(',');
const dump = option('--dump');
const agent = args.includes('--agent') ? await startAgent() : undefined;
const runner = createNodeRunner({ agentUrl: agent?.url });
const flags = args.filter((arg) => arg.startsWith('-') && arg !== '--agent');

let failures = 0;
for (const file of args.filter((arg) => !arg.startsWith('-'))) {
  const built = await (await sharedDriver()).build(['-fsycl', ...flags, file], diskFiles());
  process.stdout.write(built.log);
  if (!built.succeeded) {
    console.log(`FAIL ${file}: the build`);
    failures++;
    continue;
  }
  const save = (ending: string, text = '') => {
    if (!dump) return;
    mkdirSync(dump, { recursive: true });
    writeFileSync(join(dump, basename(file, '.cpp') + ending), text);
  };
  save('.ll', readExecutable(executableOf(built)).images[0]?.kernelIr);

  const expectedFile = file.replace(/\.cpp$/, '.out');
  const expected = existsSync(expectedFile) ? readFileSync(expectedFile, 'utf8') : undefined;
  for (const device of devices) {
    const result = await run(built, device, { timeLimitSeconds: 90 }, { runner });
    result.generated.forEach(({ text, language }, index) => save(`.${index}.${language}`, text));
    const passed = result.exitCode === 0 && (expected ?? result.stdout) === result.stdout;
    if (!passed || expected === undefined)
      process.stdout.write(result.stdout + result.stderr + result.diagnostics.map(formatDiagnostic).join(''));
    const times = `build ${Math.round(built.ms)} ms, run ${Math.round(result.ms)} ms`;
    console.log(`${passed ? 'ok  ' : 'FAIL'} ${file} on ${device}: exit ${result.exitCode}, ${times}`);
    failures += Number(!passed);
  }
}
await runner.dispose();
await agent?.close();
process.exitCode = Math.min(failures, 1);
