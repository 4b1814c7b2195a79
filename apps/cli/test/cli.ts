import { mkdirSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import { execa } from 'execa';
import { ClaudeSession } from '../../../test/claude-history.js';
import { addProgram, addScriptFile, isWindows, systemProgram } from '../../../test/programs.js';
import { scratchFolder } from '../../../test/scratch.js';
import manifest from '../package.json';

const SETPRIV = process.getuid?.() === 0 && systemProgram('setpriv');
// Root obeys file modes only once it has given up these powers.
const AS_OWNER = SETPRIV ? [SETPRIV, '--bounding-set=-dac_override,-dac_read_search'] : [];

/** The built commands, with a scratch home, a PATH of their own and nothing else in their environment. */
export function newCli() {
  const scratch = scratchFolder();
  const [home, bin] = [join(scratch, 'home'), join(scratch, 'bin')];
  for (const folder of [home, bin]) mkdirSync(folder);
  addProgram(bin, 'node', process.execPath);
  for (const [name, file] of Object.entries(manifest.bin))
    addScriptFile(bin, name, join(import.meta.dirname, '..', file));
  const onWindows = isWindows && { USERPROFILE: home, SYSTEMROOT: process.env.SYSTEMROOT };
  const base = { HOME: home, PATH: bin, TZ: 'UTC', TMPDIR: scratch, ...onWindows };

  function start([command, ...args], { env = {}, ...options } = {}) {
    const program = isAbsolute(command) ? command : join(bin, command);
    // Windows reads no #! line.
    const node = isWindows && Object.hasOwn(manifest.bin, command) ? [process.execPath] : [];
    const [file, ...words] = [...AS_OWNER, ...node, program, ...args];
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
    env: base,
    conferHome: join(home, '.local/share/confer'),
    start,
    run: (...line) => start(line),
    shell: (script, options) => start(['/bin/sh', '-c', script], options),
    json: async (command, ...args) => JSON.parse((await start([command, ...args, '--json'])).stdout),
    session: (id, options) => new ClaudeSession(home, id, options),
  };
}
