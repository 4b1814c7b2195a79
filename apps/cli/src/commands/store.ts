import { count, oneLine } from '@confer/host';
import type { PushedStorage } from '@confer/protocol';
import { defineCommand } from '../command.js';
import { byteSize, table } from '../layout.js';
import type { Terminal } from '../terminal.js';

export const sync = defineCommand({
  usage: ['[--rebuild]'],
  flags: {
    rebuild: { type: 'boolean', about: 'Make the index anew; kept conversations, names and what was forgotten stay' },
  },
  examples: ['confer sync', 'confer sync --rebuild'],
  async run({ flags, confer, terminal }) {
    const result = await confer.sync({ rebuild: flags.rebuild });
    terminal.warn(result.warnings);
    if (flags.json) return terminal.json(result);
    const excluded = result.excluded > 0 ? `, ${result.excluded} excluded` : '';
    terminal.line(`${count(result.sessions, 'session')}, ${result.updated} updated${excluded}`);
  },
});

export const storage = defineCommand({
  usage: [''],
  flags: {},
  async run({ flags, confer, terminal }) {
    const result = await confer.storage();
    terminal.warn(result.warnings);
    if (flags.json) return terminal.json(result);

    const { home, keep, derivedBytes, durableBytes, forgotten, projects, pushed = [] } = result;
    terminal.line(home, 'bold');
    terminal.line(`  cache  ${byteSize(derivedBytes)}: the catalog and the search index; safe to delete`);
    terminal.line(
      `  data   ${byteSize(durableBytes)}: kept conversations, names and the journal; keeping is ${keep ? 'on' : 'off'}`,
    );
    if (forgotten > 0) terminal.line(`  ${count(forgotten, 'session')} forgotten`);
    terminal.line();
    if (pushed.length > 0) printPushed(terminal, pushed);
    if (projects.length === 0 && pushed.length > 0) return;
    if (projects.length === 0)
      return terminal.line('no conversations are stored yet; a search stores them, and so does: confer sync');
    const rows = projects.map(({ sessions, messages, characters, kept, onlyCopy, cwd }) => [
      ...[sessions, messages, byteSize(characters), kept, onlyCopy].map(String),
      oneLine(cwd ?? '(no directory)'),
    ]);
    for (const line of table([['sessions', 'messages', 'text', 'kept', 'only copy', 'project'], ...rows]))
      terminal.line(line);
    terminal.line('\n(to remove a project: confer session forget --project <dir>)', 'dim');
  },
});

function printPushed(terminal: Terminal, machines: PushedStorage[]): void {
  const total = machines.reduce((sum, { sessions }) => sum + sessions, 0);
  terminal.line(`${count(total, 'session')} pushed to this server`, 'bold');
  const rows = machines.map(({ sessions, messages, owner, machine }) => [`${sessions}`, `${messages}`, owner, machine]);
  for (const line of table([['sessions', 'messages', 'owner', 'machine'], ...rows])) terminal.line(line);
  terminal.line();
}
