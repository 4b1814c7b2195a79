import { flagsOf } from './arguments.js';
import { type Command, usageError } from './command.js';
import { commands, publicCommands, tasks } from './commands/index.js';
import { table } from './layout.js';
import { closestWord } from './spelling.js';
import type { Terminal } from './terminal.js';

interface Section {
  heading?: string;
  lines: string[];
}

/** What people try, having used other tools. */
const OTHER_NAMES = new Map([
  ['list', 'vrefer --list'],
  ['ls', 'vrefer --list'],
  ['sessions', 'vrefer --list'],
  ['read', 'vrefer <session>'],
  ['show', 'vrefer <session>'],
  ['ask', 'vrefer <session> --ask "<question>"'],
  ['find', 'vsearch <words>'],
  ['grep', 'vsearch <words>'],
  ['status', 'vstat'],
  ['init', 'confer setup'],
  ['version', 'confer --version'],
  ['help', 'confer help'],
]);

/** For a command line that names no command: all commands, those of one family such as `flow`, or a refusal. */
export function printOverview(terminal: Terminal, argv: string[]): Promise<void> {
  const [first = '--help', second = '--help'] = argv;
  if (isHelpFlag(first)) return print(terminal, overview());

  const family = Object.keys(publicCommands).filter((name) => name.startsWith(`${first} `));
  if (family.length === 0) {
    throw usageError(`there is no command "${first}"`, hintForUnknown(first));
  }
  if (isHelpFlag(second) || second === 'help') {
    return print(terminal, [
      { lines: [`Usage: confer ${first} <command> [options]`] },
      { lines: table(family.map(rowOf)) },
      { lines: [`For more on one: confer help ${family[0]}`] },
    ]);
  }
  const meant = closestWord(second, family.map(lastWord));
  const hint = meant ? `did you mean confer ${first} ${meant}?` : `the commands are ${family.join(', ')}`;
  throw usageError(`there is no command "${first} ${second}"`, hint);
}

export function printCommandHelp(terminal: Terminal, label: string, name: string, command: Command): Promise<void> {
  const flags = Object.entries(flagsOf(command));
  const lines = table(
    flags.map(([flag, { short, value, about }]) => [
      `  ${short ? `-${short}, ` : ''}--${flag}${value ? ` ${value}` : ''}`,
      about,
    ]),
  );
  const headings = flags.map(([, { heading = 'Options' }]) => `${heading}:`);
  return print(terminal, [
    { lines: [`${commands[name]?.summary}.`] },
    { heading: 'Usage:', lines: command.usage.map((line) => `  ${label} ${line}`.trimEnd()) },
    ...[...new Set(headings)].map((heading) => ({ heading, lines: lines.filter((_, at) => headings[at] === heading) })),
    ...(command.examples ? [{ heading: 'Examples:', lines: command.examples.map((line) => `  ${line}`) }] : []),
  ]);
}

function overview(): Section[] {
  return [
    { lines: ['Find, read and question the saved sessions of your coding agents.'] },
    { lines: ['Usage: confer <command> [options]'] },
    ...Object.entries(tasks).map(([task, members]) => ({
      heading: `${task}:`,
      lines: table(Object.keys(members).map(rowOf)),
    })),
    { lines: ['For more on one: confer help <command>', 'To look around: vrefer --list, or vrefer --list --demo'] },
  ];
}

function rowOf(name: string): string[] {
  const { alias, summary = '' } = commands[name] ?? {};
  return [`  ${name}`, alias ? `${summary} (also: ${alias})` : summary];
}

function hintForUnknown(typed: string): string {
  const meant = commandMeant(typed);
  if (meant) return `did you mean ${meant}?`;
  if (typed.startsWith('-')) return `options go after the command: confer <command> ${typed}`;
  return '`confer --help` lists the commands';
}

/** The command line that a word which is no command stands for. */
function commandMeant(typed: string): string | undefined {
  const lines = new Map<string, string>();
  for (const [name, { alias }] of Object.entries(publicCommands)) {
    const [family = name] = name.split(' ');
    lines.set(family, `confer ${family}`);
    if (alias) lines.set(alias, alias);
  }
  for (const [word, line] of OTHER_NAMES) if (!lines.has(word)) lines.set(word, line);
  // `confer rename` lacks only its family.
  for (const name of Object.keys(publicCommands)) {
    if (!lines.has(lastWord(name))) lines.set(lastWord(name), `confer ${name}`);
  }
  return lines.get(closestWord(typed.replace(/^-+/, ''), [...lines.keys()]) ?? '');
}

function lastWord(name: string): string {
  return name.slice(name.lastIndexOf(' ') + 1);
}

function isHelpFlag(word: string): boolean {
  return word === '--help' || word === '-h';
}

function print(terminal: Terminal, sections: Section[]): Promise<void> {
  return terminal.paged(() => {
    for (const [at, { heading, lines }] of sections.entries()) {
      if (at > 0) terminal.line();
      if (heading) terminal.line(heading, 'bold');
      terminal.line(lines.join('\n'));
    }
  });
}
