import { cpSync, existsSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { builtInAdapters } from '@confer/core';
import { shellSteps } from '@confer/host';
import { ConferError } from '@confer/protocol';
import { defineCommand, required, usageError } from '../command.js';

/** What the template calls its agent. */
const PLACEHOLDER = 'myagent';
const NEXT_STEPS = ['npm install', 'npm test', 'confer adapter add .'].map((step) => step.split(' '));

export const create = defineCommand({
  usage: ['<name>'],
  flags: {},
  maxWords: 1,
  examples: ['confer adapter new aider'],
  async run({ flags, words, terminal }) {
    const typed = required(words[0], 'the name');
    const folder = resolve(typed);
    const kind = basename(typed)
      .toLowerCase()
      .replace(/^(confer-)?adapter-/, '');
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
    terminal.line(`made ${folder}; its code is in src/. Next:`);
    terminal.line(`  ${shellSteps(typed, NEXT_STEPS)}`);
  },
});
