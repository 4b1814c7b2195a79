import { cpSync, existsSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { builtInAdapters } from '@confer/core';
import { type AdapterView, ConferError, count } from '@confer/protocol';
import { defineCommand, required, usageError } from '../command.js';
import { table } from '../layout.js';

/** What the template calls its agent. */
const PLACEHOLDER = 'myagent';

const cellsOf = ({ kind, source, capabilities, problems }: AdapterView): string[] => [
  kind ?? '?',
  source ?? 'built in',
  problems[0] ?? capabilities.join(', '),
];

export const create = defineCommand({
  usage: ['<name>'],
  flags: {},
  maxWords: 1,
  examples: ['confer adapter new aider'],
  async run({ flags, words, terminal, suggest }) {
    const typed = required(words[0], 'the name');
    const [folder, kind] = [
      resolve(typed),
      basename(typed)
        .toLowerCase()
        .replace(/^(confer-)?adapter-/, ''),
    ];
    if (!/^[a-z][a-z\d-]{0,39}$/.test(kind))
      throw usageError(`"${kind}" must be letters, digits and dashes, and start with a letter`);
    if (builtInAdapters.some((adapter) => adapter.kind === kind))
      throw usageError(`${kind} is built in`, 'choose another name');
    if (existsSync(folder) && readdirSync(folder).length > 0)
      throw new ConferError('conflict', `${folder} is not empty`, { hint: 'choose another name' });

    cpSync(join(import.meta.dirname, 'template'), folder, { recursive: true });
    // npm would leave these out of a package, or take them for its own.
    renameSync(join(folder, 'gitignore'), join(folder, '.gitignore'));
    renameSync(join(folder, 'package.template.json'), join(folder, 'package.json'));
    renameSync(join(folder, 'test/home', `.${PLACEHOLDER}`), join(folder, 'test/home', `.${kind}`));
    for (const file of ['package.json', 'README.md', 'src/index.ts'].map((name) => join(folder, name))) {
      writeFileSync(file, readFileSync(file, 'utf8').replaceAll(PLACEHOLDER, kind));
    }
    if (flags.json) return terminal.json({ kind, folder });
    terminal.line(`made ${folder}; its reader is src/index.ts. Next:`);
    terminal.line(`  ${suggest('cd', typed)} && npm install && npm test && confer adapter add .`);
  },
});

export const add = defineCommand({
  usage: ['<package or path>'],
  flags: {},
  maxWords: 1,
  examples: ['confer adapter add examples/adapter-gemini'],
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
    for (const { kind, source, sessions, messages, problems } of result.adapters) {
      const verdict = problems.length > 0 ? count(problems.length, 'problem') : 'ok';
      terminal.line(
        `${kind ?? source}: ${verdict}; read ${count(sessions, 'session')}, ${count(messages, 'message')}`,
        problems.length > 0 ? 'bad' : 'good',
      );
      for (const problem of problems) terminal.line(`  ${problem}`);
    }
  },
});
