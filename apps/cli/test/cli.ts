import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { ClaudeSession } from '../../../test/claude-history.js';
import { scratchFolder } from '../../../test/scratch.js';
import manifest from '../package.json';

// Root obeys file modes only once it has given up these powers.
const AS_OWNER = process.getuid() === 0 ? ['/usr/bin/setpriv', '--bounding-set=-dac_override,-dac_read_search'] : [];

/** The built commands, with a scratch home, a PATH of their own and nothing else in their environment. */
export function newCli() {
  const scratch = scratchFolder();
  const [home, bin] = [join(scratch, 'home'), join(scratch, 'bin')];
  for (const folder of [home, bin]) mkdirSync(folder);
  symlinkSync(process.execPath, join(bin, 'node'));
  for (const [name, file] of Object.entries(manifest.bin))
    symlinkSync(join(import.meta.dirname, '..', file), join(bin, name));

  function start([command, ...args], { env = {}, ...options } = {}) {
    const [file, ...words] = [...AS_OWNER, command.startsWith('/') ? command : join(bin, command), ...args];
    const base = { HOME: home, PATH: bin, TZ: 'UTC', TMPDIR: scratch };
    return execa(file, words, {
      cwd: home,
      extendEnv: false,
      env: { ...base, ...env },
      reject: false,
      stripFinalNewline: false,
      input: '',
      ...options,
    });
  }

  return {
    scratch,
    home,
    bin,
    conferHome: join(home, '.local/share/confer'),
    start,
    run: (...line) => start(line),
    shell: (script, options) => start(['/bin/sh', '-c', script], options),
    json: async (command, ...args) => JSON.parse((await start([command, ...args, '--json'])).stdout),
    session: (id, options) => new ClaudeSession(home, id, options),
  };
}
