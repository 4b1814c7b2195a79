import { streamJson } from '@confer/host';
import type { Transcript } from '@confer/protocol';
import { defineCommand, type Invocation, required, usageError } from '../command.js';
import {
  askFlags,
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
  ...askFlags,
  list: { type: 'boolean', about: 'List sessions, newest first' },
  ...listFlags,
  ...demoFlag,
} as const;

export const refer = defineCommand({
  usage: [
    '<session> [--last N | --range A:B] [options]',
    '<session> --ask "<question>" [--with KIND] [options]',
    '--list [filters]',
  ],
  flags,
  maxWords: 1,
  checksItsInput: ({ ask }) => ask === undefined,
  examples: [
    'vrefer --list --here --since 3d',
    'vrefer "rate limits" --last 6',
    'vrefer 2feead2c --range 10:14 --tools',
    'vrefer "stale prices" --ask "why did we drop the cache?"',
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

async function read(invocation: Invocation<typeof flags>): Promise<void> {
  const { flags: given, words, confer, terminal, suggest } = invocation;
  const input = {
    session: required(words[0], 'the session'),
    ...windowOf(given),
    maxTokens: given['max-tokens'],
    ...contentOf(given),
  };

  function print(transcript: Transcript): Promise<void> {
    const sameFlags = (withBudget: boolean): string[] =>
      retyped(given, [...Object.keys(contentFlags), ...(withBudget ? ['max-tokens'] : [])]);
    const command = (range: string, withBudget: boolean): string =>
      suggest('vrefer', transcript.ref, '--range', range, ...sameFlags(withBudget));
    return printTranscript(terminal, transcript, command, input.maxTokens !== undefined);
  }

  if (given.ask !== undefined) return (await import('./ask.js')).ask(invocation, input, print);
  const transcript = await confer.streamSession(input);
  terminal.warn(transcript.warnings);
  if (!given.json) return print(transcript);
  for await (const piece of streamJson(transcript)) terminal.jsonText(piece);
}
