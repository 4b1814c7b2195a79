import { count } from '@confer/host';
import type { AdapterView } from '@confer/protocol';
import { defineCommand, required } from '../command.js';
import { table } from '../layout.js';

const cellsOf = ({ kind, source, capabilities, problems }: AdapterView): string[] => [
  kind ?? '?',
  source ?? 'built in',
  problems[0] ?? capabilities.join(', '),
];

export const add = defineCommand({
  usage: ['<package or path>'],
  flags: {},
  maxWords: 1,
  examples: ['confer adapter add examples/adapter-aider'],
  async run({ flags, words, confer, terminal }) {
    const result = await confer.addAdapter({ adapter: required(words[0], 'the package or path') });
    if (flags.json) return terminal.json(result);
    terminal.line(`added ${cellsOf(result.adapter).join('  ')}`);
    terminal.line(`(its sessions: vrefer --list --agent ${result.adapter.kind})`, 'dim');
  },
});

export const remove = defineCommand({
  usage: ['<kind, package or path>'],
  flags: {},
  maxWords: 1,
  examples: ['confer adapter remove gemini'],
  async run({ flags, words, confer, terminal }) {
    const result = await confer.removeAdapter({ adapter: required(words[0], 'the adapter') });
    if (flags.json) terminal.json(result);
    else terminal.line(`removed ${result.adapter.source}; the conversations that Confer kept stay`);
  },
});

export const list = defineCommand({
  usage: [''],
  flags: {},
  async run({ flags, confer, terminal }) {
    const result = await confer.listAdapters();
    if (flags.json) terminal.json(result);
    else for (const line of table(result.adapters.map(cellsOf))) terminal.line(line);
  },
});

export const check = defineCommand({
  usage: ['[kind, package or path]'],
  flags: {},
  maxWords: 1,
  examples: ['confer adapter check', 'confer adapter check ./aider'],
  async run({ flags, words: [adapter], confer, terminal }) {
    const result = await confer.checkAdapters({ adapter });
    process.exitCode = result.ok ? 0 : 1;
    if (flags.json) return terminal.json(result);
    if (result.adapters.length === 0) terminal.line('no third-party adapter has been added');
    for (const { kind, source, sessions, messages, sampled, problems } of result.adapters) {
      const verdict = problems.length > 0 ? count(problems.length, 'problem') : 'ok';
      terminal.line(
        `${kind ?? source}: ${verdict}; read ${count(sessions, 'session')}, ${count(messages, 'message')}`,
        problems.length > 0 ? 'bad' : 'good',
      );
      for (const problem of problems) terminal.line(`  ${problem}`);
      if (sampled) terminal.line(`  the conformance suite ran on copies of ${count(sampled, 'session')}`, 'dim');
      else if (sessions > 0 && problems.length === 0)
        terminal.line('  the tests that damage files did not run: no session is small, and reads from a copy', 'dim');
    }
  },
});
