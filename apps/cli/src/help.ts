import { flagsOf } from './arguments.js';
import type { Command } from './command.js';
import { commands } from './commands/index.js';
import { table } from './layout.js';

export function overview(names: readonly string[]): string {
  const rows = names.map((name) => {
    const { alias, summary = '' } = commands[name] ?? {};
    return [`  ${name}`, alias ? `${summary} (also: ${alias})` : summary];
  });
  return sections([
    ['Find, read and question the saved sessions of your coding agents.'],
    ['Usage: confer <command> [options]'],
    table(rows),
    ['Each command has --help. To look around: vrefer --list, or vrefer --list --demo'],
  ]);
}

export function commandHelp(label: string, name: string, command: Command): string {
  const flags = Object.entries(flagsOf(command)).map(([flag, { short, value, about }]) => [
    `  ${short ? `-${short}, ` : ''}--${flag}${value ? ` ${value}` : ''}`,
    about,
  ]);
  return sections([
    [`${commands[name]?.summary}.`],
    ['Usage:', ...command.usage.map((line) => `  ${label} ${line}`.trimEnd())],
    ['Options:', ...table(flags)],
    ...(command.examples ? [['Examples:', ...command.examples.map((line) => `  ${line}`)]] : []),
  ]);
}

function sections(blocks: string[][]): string {
  return `${blocks.map((lines) => lines.join('\n')).join('\n\n')}\n`;
}
