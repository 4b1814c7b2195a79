// A Windows user's machine: a home with a space and an accent in its name, and Confer and two agents installed by npm.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, mkdirSync, readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout } from 'node:timers/promises';

const PATIENCE_MS = 90_000;
const IS_WINE = process.env.WINEPREFIX !== undefined;

export function write(path, content) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
}

/** Waits for `check` to stop throwing, and gives its result. */
export async function eventually(check) {
  for (const deadline = Date.now() + PATIENCE_MS; ; await setTimeout(100)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

function gitFolder() {
  const hasGit = (path) => ['git.exe', 'git.cmd'].some((name) => existsSync(join(path, name)));
  return process.env.PATH.split(';').find(hasGit);
}

export function machineIn(folder) {
  mkdirSync(folder, { recursive: true });
  const root = realpathSync.native(folder);
  const [home, temporary] = [join(root, 'Zoë Smith'), join(root, 'temp')];
  const [bin, shop] = [join(home, 'npm'), join(home, 'Shop')];
  for (const path of [bin, shop, temporary]) mkdirSync(path, { recursive: true });
  const { SystemRoot, ComSpec, PATHEXT } = process.env;
  const env = {
    ...{ SystemRoot, ComSpec, PATHEXT, USERPROFILE: home, TEMP: temporary, TMP: temporary },
    Path: [bin, dirname(process.execPath), gitFolder(), join(SystemRoot, 'System32')].join(';'),
    CALL_FILE: join(root, 'call.json'),
  };

  function install(tarball, npmScript) {
    const agent = join(root, 'agent');
    write(
      join(agent, 'package.json'),
      JSON.stringify({ name: 'agent', version: '1.0.0', bin: { claude: 'agent.cjs' } }),
    );
    cpSync(join(import.meta.dirname, 'agent.cjs'), join(agent, 'agent.cjs'));
    const args = [
      'install',
      '-g',
      '--prefix',
      bin,
      '--install-links',
      '--ignore-scripts',
      '--no-audit',
      tarball,
      agent,
    ];
    execFileSync(process.execPath, [npmScript, ...args], { stdio: 'pipe' });
    // A batch file of the kind that other installers write.
    write(join(bin, 'pi.cmd'), '@node "%~dp0node_modules\\agent\\agent.cjs" %*\r\n');
  }

  /** Starts an installed command with no shell around it, so that its process is at hand. */
  function start([name, ...args], more = {}, stdio = 'pipe') {
    const installed = join(bin, 'node_modules/@confer/cli/dist', `${name}.cjs`);
    const script = name === 'git' ? join(import.meta.dirname, 'git-relay.mjs') : installed;
    return spawn(process.execPath, [script, ...args], {
      cwd: shop,
      env: { ...env, ...more },
      stdio,
      timeout: PATIENCE_MS,
    });
  }

  /** Runs a line as cmd.exe does. Wine's cannot run npm's batch files, so there their scripts are started directly. */
  async function type(line) {
    const words = line.match(/"[^"]*"|\S+/g).map((word) => word.replaceAll('"', ''));
    const options = { cwd: shop, env, windowsVerbatimArguments: true, timeout: PATIENCE_MS };
    const child = IS_WINE ? start(words) : spawn(ComSpec, ['/d', '/s', '/c', `"${line}"`], options);
    child.stdin.end();
    const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'exit')]);
    return { stdout, stderr, code };
  }

  async function run(line) {
    const { stdout, stderr, code } = await type(line);
    assert.equal(code, 0, `${line} exited with ${code}: ${stdout}${stderr}`);
    return stdout;
  }

  return {
    ...{ root, home, shop, temporary, env, install, start, type, run },
    json: async (line) => JSON.parse(await run(`${line} --json`)),
    lastCall: () => JSON.parse(readFileSync(env.CALL_FILE, 'utf8')),
  };
}
