// npm runs this in its temporary clone when Confer is installed from a git URL. Every other install skips it.
import { execFileSync } from 'node:child_process';
import { lstatSync, mkdirSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { join } from 'node:path';

const isNpmGitInstall = process.env._PACOTE_NO_PREPARE_ && process.env.npm_config_user_agent?.startsWith('npm/');

if (isNpmGitInstall) {
  npm('run', 'setup');
  // The root package's dependencies are dropped on this path, so the driver travels inside the bundle's folder.
  const { version } = JSON.parse(readFileSync('apps/cli/node_modules/libsql/package.json', 'utf8'));
  npm('install', '--no-save', '--prefix', 'apps/cli/dist', `libsql@${version}`);
  unlinkClone();
}

function npm(...args) {
  const env = { ...process.env, CI: 'true', npm_config_global: 'false' };
  execFileSync(process.execPath, [process.env.npm_execpath, ...args], { env, stdio: 'inherit' });
}

/** With -g, npm has linked the package's place to this clone, which it is about to delete. */
function unlinkClone() {
  const { npm_config_global_prefix: prefix, npm_package_name: name } = process.env;
  const place = join(prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules', name);
  if (!lstatSync(place, { throwIfNoEntry: false })?.isSymbolicLink() || realpathSync(place) !== realpathSync('.'))
    return;
  rmSync(place);
  mkdirSync(place);
}
