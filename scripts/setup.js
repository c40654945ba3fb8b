/** Installs the dependencies unless they are already there. It runs before any of them exists, so it uses none. */
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const repository = new URL('..', import.meta.url);
const readJson = (path) => JSON.parse(readFileSync(new URL(path, repository), 'utf8'));

function checkNodeVersion() {
  const oldest = readJson('package.json').engines.node.replace('>=', '');
  if (process.versions.node.localeCompare(oldest, 'en', { numeric: true }) >= 0) return;
  console.error(`syclpad needs Node.js ${oldest} or later, and this is ${process.versions.node}.`);
  process.exit(1);
}

/** An optional package may be absent, since most are for other platforms. */
function isInstalled([folder, { version, optional, devOptional }]) {
  const manifest = `${folder}/package.json`;
  return existsSync(new URL(manifest, repository)) ? readJson(manifest).version === version : optional || devOptional;
}

checkNodeVersion();
const packages = Object.entries(readJson('package-lock.json').packages).filter(([folder]) => folder !== '');
if (!packages.every(isInstalled)) {
  console.log('installing the dependencies');
  // Through a shell, because npm is a batch file on Windows.
  const options = { cwd: fileURLToPath(repository), stdio: 'inherit', shell: true };
  process.exitCode = spawnSync('npm ci --include=dev --no-audit --no-fund', options).status ?? 1;
}
