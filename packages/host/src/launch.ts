// On Windows, npm installs a command as a `.cmd` file. Only `cmd.exe` runs those, and it gives a meaning to `%`, `&`
// and quotes, and cuts a line at 8,191 characters. So the program behind such a file is started directly. Any other
// batch file does go through `cmd.exe`, with its arguments quoted so that they stay text.
import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { ConferError } from '@confer/protocol';
import { userEnvironment } from './environment.js';
import type { Host } from './host.js';
import { type Platform, thisPlatform } from './platform.js';
import { findProgram } from './programs.js';
import { attempt } from './pure/errors.js';

const BATCH_FILE = /\.(cmd|bat)$/i;
const MAX_BATCH_LINE = 8000;
/** The last line of npm's files: for a script, with any options of Node's, and for an executable. */
const RUNS_SCRIPT = /"%_prog%" +((?:--[\w=.-]+ +)*)"%dp0%\\([^"%]+)" %\*\s*$/;
const RUNS_EXECUTABLE = /^"%dp0%\\([^"%]+\.exe)" +%\*\s*$/im;

/** What `spawn` takes. */
export interface Launch {
  file: string;
  args: string[];
  windowsVerbatimArguments?: boolean;
}

/** How to start a program so that it gets exactly these arguments. Throws where that cannot be done. */
export function launchOf(
  [name = '', ...args]: readonly string[],
  host: Host,
  platform: Platform = thisPlatform,
): Launch {
  if (platform !== 'win32') return { file: name, args };
  // Given a bare name, Windows would look in the current directory first.
  const file = /[\\/]/.test(name) ? name : findProgram({ programs: [name] }, host, platform);
  if (!file) throw new ConferError('unavailable', 'it is not installed');
  const [program = file, ...first] = directCommand(file, host, platform) ?? [];
  if (BATCH_FILE.test(program)) return throughCmd(file, args, host);
  return { file: program, args: [...first, ...args] };
}

/** The words that start a program without a shell. Undefined for a batch file that is not npm's. */
export function directCommand(file: string, host: Host, platform: Platform = thisPlatform): string[] | undefined {
  if (platform !== 'win32' || !BATCH_FILE.test(file)) return [file];
  const text = attempt(() => readFileSync(file, 'utf8')) ?? '';
  // npm writes `@SET` for a variable that the program needs.
  if (!text.includes('CALL :find_dp0') || text.includes('@SET ')) return undefined;
  const beside = (path: string): string => join(dirname(file), ...path.split('\\'));

  const [, executable] = RUNS_EXECUTABLE.exec(text) ?? [];
  if (executable) return [beside(executable)];

  const [, options = '', script] = RUNS_SCRIPT.exec(text) ?? [];
  if (!script || !text.includes('SET "_prog=node"')) return undefined;
  const node = [beside('node.exe')].find(existsSync) ?? findProgram({ programs: ['node.exe'] }, host, platform);
  return [node ?? process.execPath, ...options.split(' ').filter(Boolean), beside(script)];
}

function throughCmd(file: string, args: readonly string[], host: Host): Launch {
  const line = [file, ...args].map(quoteForCmd).join(' ');
  if (/[\r\n]/.test(line) || line.length > MAX_BATCH_LINE) {
    const message = `${file} is a batch file, which takes neither a line break nor over ${MAX_BATCH_LINE} characters`;
    throw new ConferError('unavailable', message, { hint: 'install the program with npm, or as an .exe' });
  }
  // No start-up commands, no `!name!`, and the extensions that `quoteForCmd` relies on.
  const switches = ['/d', '/v:off', '/e:on', '/s', '/c'];
  return { file: systemProgram('cmd.exe', host), args: [...switches, `"${line}"`], windowsVerbatimArguments: true };
}

/** Inside quotes only `"` and `%` are special, also when the batch file passes the word on. */
function quoteForCmd(word: string): string {
  // Backslashes count double before a quote, as the program's own parser wants them.
  const quoted = word.replace(/(\\*)("|$)/g, '$1$1$2$2');
  // A variable that is always empty follows each `%`, so that no two of them enclose a name.
  return `"${quoted.replaceAll('%', '%%cd:~,%')}"`;
}

/** One of Windows' own programs, by its whole path, so that nothing on PATH stands in for it. */
export function systemProgram(name: string, host: Host): string {
  const { SYSTEMROOT = 'C:\\Windows' } = userEnvironment(host, 'win32');
  return join(SYSTEMROOT, 'System32', name);
}
