import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { REPOSITORY } from '../wasm/pack/build-cache.ts';

/** Through a shell, because npm and npx are batch files on Windows. */
export function succeeds(command: string): boolean {
  return spawnSync(command, { cwd: REPOSITORY, stdio: 'inherit', shell: true }).status === 0;
}

/** Ends this process if the script fails. */
export function runScript(name: string): void {
  if (!succeeds(`npm run --silent ${name}`)) process.exit(1);
}

export async function captureScript(
  name: string,
  env: NodeJS.ProcessEnv,
): Promise<{ passed: boolean; output: string }> {
  const child = spawn(`npm run --silent ${name}`, { cwd: REPOSITORY, shell: true, env });
  const chunks: Buffer[] = [];
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk: Buffer) => chunks.push(chunk));
  await once(child, 'close');
  return { passed: child.exitCode === 0, output: Buffer.concat(chunks).toString() };
}
