/** npm runs this before it packs the checkout or installs it from a git URL, which both need a built package. */
import { spawnSync } from 'node:child_process';
import { resolve, sep } from 'node:path';

const repository = resolve(import.meta.dirname, '..');
const { npm_command: command, INIT_CWD: caller = '' } = process.env;

// It also runs after a plain install in the checkout, where a build of some minutes would be a surprise.
const isInCheckout = (resolve(caller) + sep).startsWith(repository + sep);
if (!isInCheckout || command === 'pack' || command === 'publish') {
  // A global install would pass that on, and the build's own packages would not be installed here.
  const env = { ...process.env, npm_config_global: 'false', npm_config_location: 'project' };
  // `npm pack` prints the archive's name on standard output, and scripts read it from there.
  const options = { cwd: repository, env, stdio: ['ignore', 2, 2], shell: true };
  process.exitCode = spawnSync('node scripts/setup.js && npm run -s build -- --if-stale', options).status ?? 1;
}
