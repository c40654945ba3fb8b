import { spawnSync } from 'node:child_process';
import { REPOSITORY } from '../wasm/pack/build-cache.ts';

/** Through a shell, because npm and npx are batch files on Windows. */
export function succeeds(command: string, env = process.env): boolean {
  return spawnSync(command, { cwd: REPOSITORY, stdio: 'inherit', shell: true, env }).status === 0;
}

/** Ends this process if the script fails. */
export function runScript(name: string, env = process.env): void {
  if (!succeeds(`npm run --silent ${name}`, env)) process.exit(1);
}
