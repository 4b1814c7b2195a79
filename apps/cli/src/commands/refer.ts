import { defineCommand, type Invocation, required, usageError } from '../command.js';
import {
  contentFlags,
  contentOf,
  demoFlag,
  filterFlags,
  filterOf,
  retyped,
  windowFlags,
  windowOf,
} from '../shared-flags.js';
import { printList } from '../views/list.js';
import { printTranscript } from '../views/transcript.js';

const TEXT_LIST_LIMIT = 50;

const listFlags = {
  ...filterFlags,
  limit: { type: 'number', value: 'N', about: `List at most N sessions (text: ${TEXT_LIST_LIMIT}; JSON: all)` },
  subagents: { type: 'boolean', about: 'List sub-agents too' },
} as const;

const flags = {
  ...windowFlags,
  'max-tokens': { type: 'number', value: 'N', about: 'Only the whole messages that fit in about N tokens' },
  ...contentFlags,
  list: { type: 'boolean', about: 'List sessions, newest first' },
  ...listFlags,
  ...demoFlag,
} as const;

export const refer = defineCommand({
  usage: ['<session> [--last N | --range A:B] [options]', '--list [filters]'],
  flags,
  maxWords: 1,
  checksItsInput: true,
  examples: [
    'vrefer --list --here --since 3d',
    'vrefer "rate limits" --last 6',
    'vrefer 2feead2c --range 10:14 --tools',
  ],
  run(invocation) {
    const { flags: given, words } = invocation;
    // Bare `--demo` has nothing to name yet.
    if (given.list || (given.demo && words.length === 0)) return list(invocation);
    const [misplaced] = retyped(given, Object.keys(listFlags));
    if (misplaced) throw usageError(`${misplaced} goes with --list`);
    return read(invocation);
  },
});

async function list({ flags: given, confer, terminal, suggest }: Invocation<typeof flags>): Promise<void> {
  const limit = given.limit ?? (given.json ? undefined : TEXT_LIST_LIMIT);
  const result = await confer.listSessions({ ...filterOf(given), subagents: given.subagents, limit });
  terminal.warn(result.warnings);
  if (given.json) return terminal.json(result);
  const sameList = ['vrefer', '--list', ...retyped(given, [...Object.keys(filterFlags), 'subagents'])];
  printList(terminal, result, suggest, sameList);
}

async function read({ flags: given, words, confer, terminal, suggest }: Invocation<typeof flags>): Promise<void> {
  const input = {
    session: required(words[0], 'the session'),
    ...windowOf(given),
    maxTokens: given['max-tokens'],
    ...contentOf(given),
  };
  if (given.json) {
    const { warnings, content } = await confer.exportSession({ ...input, format: 'json' });
    terminal.warn(warnings);
    for await (const piece of content) terminal.jsonText(piece);
    return;
  }
  const transcript = await confer.streamSession(input);
  terminal.warn(transcript.warnings);
  const command = (range: string, withBudget: boolean): string =>
    suggest(
      'vrefer',
      transcript.ref,
      '--range',
      range,
      ...retyped(given, [...Object.keys(contentFlags), ...(withBudget ? ['max-tokens'] : [])]),
    );
  await printTranscript(terminal, transcript, command, input.maxTokens !== undefined);
}
