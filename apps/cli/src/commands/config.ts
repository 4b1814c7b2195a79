import type { SettingsOutput } from '@confer/protocol';
import { defineCommand, type Invocation, required } from '../command.js';
import { table } from '../layout.js';

export const list = defineCommand({
  usage: [''],
  flags: {},
  async run({ flags, confer, terminal }) {
    const result = await confer.getSettings();
    if (flags.json) return terminal.json(result);
    const rows = result.settings.map(({ key, value, isDefault, about }) => [
      key,
      `${JSON.stringify(value)}${isDefault ? '' : ' *'}`,
      about,
    ]);
    for (const line of table(rows)) terminal.line(line);
    terminal.line(`\n(* is set in ${result.file}; to change one: confer config set <key> <value>)`, 'dim');
  },
});

export const get = defineCommand({
  usage: ['<key>'],
  flags: {},
  maxWords: 1,
  examples: ['confer config get ask.agent'],
  async run(invocation) {
    const { flags, words, confer, terminal } = invocation;
    const result = await confer.getSettings({ key: required(words[0], 'the key') });
    const [only] = result.settings;
    if (flags.json || !only || only.key !== words[0]) return print(invocation, result);
    terminal.line(typeof only.value === 'string' ? only.value : JSON.stringify(only.value));
  },
});

export const set = defineCommand({
  usage: ['<key> <value...>'],
  flags: {},
  maxWords: Infinity,
  examples: [
    'confer config set keep false',
    'confer config set exclude ~/work/client ~/private',
    'confer config set roots.claude /mnt/backup/.claude',
  ],
  async run(invocation) {
    const [key, ...words] = invocation.words;
    required(words.join(' '), key ? 'the value' : 'the key');
    print(invocation, await invocation.confer.setSetting({ key: key ?? '', words }));
  },
});

export const unset = defineCommand({
  usage: ['<key>'],
  flags: {},
  maxWords: 1,
  examples: ['confer config unset exclude'],
  async run(invocation) {
    print(invocation, await invocation.confer.setSetting({ key: required(invocation.words[0], 'the key'), words: [] }));
  },
});

function print({ flags, terminal }: Invocation, result: SettingsOutput): void {
  terminal.warn(result.warnings ?? []);
  if (flags.json) terminal.json(result);
  else for (const { key, value } of result.settings) terminal.line(`${key} = ${JSON.stringify(value)}`);
}
