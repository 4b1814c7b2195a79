import { shellLine } from '@confer/host';
import { ConferError } from '@confer/protocol';
import { parseArguments } from './arguments.js';
import { type Command, usageError } from './command.js';
import { commands } from './commands/index.js';
import { connect } from './connect.js';
import { reportFailure } from './failure.js';
import { commandHelp, overview } from './help.js';
import { Terminal } from './terminal.js';
import { version } from './version.js';

/** Runs one command line. `alias` is the name of the executable, where that stands for a command of `confer`. */
export async function main(argv: string[], alias?: string): Promise<void> {
  const terminal = new Terminal();
  const options = argv.includes('--') ? argv.slice(0, argv.indexOf('--')) : argv;
  const name = Object.keys(commands).findLast((words) => words.split(' ').every((word, at) => argv[at] === word));
  // A launched session has only the short commands, as scripts that run `confer`.
  const shim = name && process.env.CONFER_SESSION_ID ? commands[name]?.alias : undefined;
  const label = alias ?? shim ?? (name ? `confer ${name}` : 'confer');
  let command: Command | undefined;
  try {
    if (options.includes('--version')) return terminal.line(version);
    command = name ? await commands[name]?.load() : undefined;
    if (!name || !command) return withoutCommand(argv, terminal);
    if (options.includes('--help') || options.includes('-h')) return terminal.write(commandHelp(label, name, command));

    const { flags, words } = parseArguments(argv.slice(name.split(' ').length), command);
    const confer = connect(terminal, { demo: flags.demo === true, trustInput: command.checksItsInput?.(flags, words) });
    const suggest = (...next: string[]): string => shellLine(flags.demo ? [...next, '--demo'] : next);
    await command.run({
      flags,
      words,
      confer,
      terminal,
      suggest,
      connect: (options) => connect(terminal, { demo: flags.demo === true, ...options }),
    });
  } catch (error) {
    const usage = command?.usage.map((line) => `${label} ${line}`.trimEnd()) ?? [];
    process.exitCode = reportFailure(ConferError.from(error), terminal, {
      label,
      usage,
      json: options.includes('--json'),
    });
  } finally {
    terminal.finish();
  }
}

function withoutCommand(argv: string[], terminal: Terminal): void {
  const [first, second] = argv.filter((word) => word !== 'help');
  const group = Object.keys(commands).filter((name) => `${name} `.startsWith(`${first} `));
  const isHelp = (word: string | undefined): boolean => word === undefined || word === '--help' || word === '-h';
  if (isHelp(first) || (group.length > 0 && isHelp(second))) {
    terminal.write(overview(group.length > 0 ? group : Object.keys(commands)));
    return;
  }
  const hint = group.length > 0 ? `the commands are ${group.join(', ')}` : '`confer --help` lists the commands';
  throw usageError(`there is no command "${group.length > 0 ? `${first} ${second}` : first}"`, hint);
}
