import { shellLine } from '@confer/host';
import { ConferError } from '@confer/protocol';
import { parseArguments } from './arguments.js';
import type { Command } from './command.js';
import { commands, publicCommands } from './commands/index.js';
import { connect } from './connect.js';
import { reportFailure } from './failure.js';
import { Terminal } from './terminal.js';
import { version } from './version.js';

/** Runs one command line. `alias` is the name of the executable, where that stands for a command of `confer`. */
export async function main(typed: string[], alias?: string): Promise<void> {
  const terminal = new Terminal();
  const argv = spelledOut(typed, terminal);
  const options = argv.includes('--') ? argv.slice(0, argv.indexOf('--')) : argv;
  const name = Object.keys(commands).findLast((words) => words.split(' ').every((word, at) => argv[at] === word));
  // A launched session has only the short commands, as scripts that run `confer`.
  const shim = name && process.env.CONFER_SESSION_ID ? commands[name]?.alias : undefined;
  const label = alias ?? shim ?? (name ? `confer ${name}` : 'confer');
  let command: Command | undefined;
  try {
    if (options.includes('--version')) return terminal.line(version);
    command = name ? await commands[name]?.load() : undefined;
    if (!name || !command) return await (await import('./help.js')).printOverview(terminal, argv);
    if (options.includes('--help') || options.includes('-h'))
      return await (await import('./help.js')).printCommandHelp(terminal, label, name, command);

    const { flags, words } = parseArguments(argv.slice(name.split(' ').length), command);
    const confer = connect(terminal, { demo: flags.demo === true, trustInput: command.checksItsInput?.(flags, words) });
    const suggest = (...next: string[]): string => shellLine(flags.demo ? [...next, '--demo'] : next);
    await command.run({
      flags,
      words,
      confer,
      terminal,
      suggest,
      commands: publicCommands,
      connect: (options) => connect(terminal, { demo: flags.demo === true, ...options }),
    });
  } catch (error) {
    const usage = formsMeant(command, argv.slice(name?.split(' ').length)).map((form) => `${label} ${form}`.trimEnd());
    process.exitCode = reportFailure(ConferError.from(error), terminal, {
      label,
      usage,
      json: options.includes('--json'),
    });
  } finally {
    terminal.finish();
  }
}

/** The forms of a command's usage. Where they start with actions, as `vflow`'s do, those of the action that was typed. */
function formsMeant(command: Command | undefined, [action = '']: string[]): string[] {
  const forms = command?.usage ?? [];
  const ofAction = forms.filter((form) => /^[a-z]/.test(form) && form.split(' ')[0]?.split('|').includes(action));
  return ofAction.length > 0 ? ofAction : forms;
}

function spelledOut(typed: string[], terminal: Terminal): string[] {
  if (typed[0] === 'help') return helpRequest(typed.slice(1));
  const isBare = typed.every((word) => word === '--demo');
  if (!isBare) return typed;
  return terminal.canPrompt ? ['pick', ...typed] : [];
}

/** `confer help vrefer` is `confer refer --help`. */
function helpRequest(words: string[]): string[] {
  const name = Object.keys(commands).find((known) => words[0] !== undefined && commands[known]?.alias === words[0]);
  return [...(name ? [name] : words), '--help'];
}
