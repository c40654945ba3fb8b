/** The package as someone gets it, outside the checkout. */
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, expect, test } from 'vitest';
import { casesIn, REPOSITORY, SLOW_TESTS } from './support/programs.ts';

const scratch = mkdtempSync(join(tmpdir(), 'syclpad-install-'));
afterAll(() => rmSync(scratch, { recursive: true }));

// As at a shell, with none of the settings that npm gives a script. The cache spares a second build of the toolchain.
const env = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^(npm_|INIT_CWD$|NODE_ENV$)/.test(name))),
  SYCLPAD_BUILD_CACHE: join(REPOSITORY, 'build/cache'),
};
const shell = (cwd: string, command: string, ...args: string[]) =>
  execFileSync(command, args, { cwd, env, encoding: 'utf8', stdio: 'pipe' });

const SOURCES = {
  'npm pack': () => join(scratch, shell(REPOSITORY, 'npm', 'pack', '--silent', '--pack-destination', scratch).trim()),
  'a git URL'() {
    const folder = join(scratch, 'syclpad.git');
    shell(scratch, 'git', 'init', '--bare', folder);
    const git = (...args: string[]) => shell(REPOSITORY, 'git', `--git-dir=${folder}`, '--work-tree=.', ...args);
    git('add', '--all');
    git('-c', 'user.name=test', '-c', 'user.email=test@example.invalid', 'commit', '--no-gpg-sign', '-m', 'Everything');
    return `git+${pathToFileURL(folder).href}`;
  },
};

const CHOSEN = SLOW_TESTS ? Object.keys(SOURCES) : ['npm pack'];

test.each(CHOSEN)('installed from %s, it serves the page and runs a program', async (from) => {
  const home = join(scratch, from);
  mkdirSync(home);
  writeFileSync(join(home, 'package.json'), '{}');
  shell(home, 'npm', 'install', '--prefer-offline', '--no-audit', '--no-fund', SOURCES[from]());
  const syclpad = join(home, 'node_modules/.bin/syclpad');

  const { source, expected } = casesIn('run').find(({ name }) => name === 'index-write.cpp');
  writeFileSync(join(home, 'main.cpp'), source);
  expect(shell(home, syclpad, 'run', 'main.cpp')).toBe(expected());

  const server = spawn(syclpad, ['serve', '--port', '0'], { cwd: home, env });
  try {
    const [url] = /http:\S+/.exec(String(await once(server.stdout, 'data')));
    const page = await (await fetch(url)).text();
    const files = JSON.parse(/id="site-files">(.*?)</.exec(page)[1]);
    expect(files.filter((path) => path.startsWith('toolchain/'))).not.toEqual([]);
    for (const path of files) expect((await fetch(url + path, { method: 'HEAD' })).status, path).toBe(200);
  } finally {
    server.kill();
  }
});
