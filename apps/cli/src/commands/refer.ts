import { streamJson } from '@confer/host';
import type { Transcript } from '@confer/protocol';
import { defineCommand, type Invocation, under, usageError } from '../command.js';
import { latestFlag, referenceOf } from '../references.js';
import {
  askFlags,
  contentFlags,
  contentOf,
  demoFlag,
  filterFlags,
  filterOf,
  ignoredWindowFlags,
  retyped,
  windowFlags,
  windowOf,
} from '../shared-flags.js';
import { printList } from '../views/list.js';
import { printTranscript } from '../views/transcript.js';

const TEXT_LIST_LIMIT = 50;

const listFlags = {
  long: { type: 'boolean', short: 'l', about: "In a pipe too, give a terminal's columns, uncut" },
  limit: { type: 'number', value: 'N', about: `List at most N sessions (text: ${TEXT_LIST_LIMIT}; JSON: all)` },
  subagents: { type: 'boolean', about: 'List sub-agents too' },
} as const;

const viewFlags = {
  outline: { type: 'boolean', about: 'A line for each prompt, with the files changed' },
  commands: { type: 'boolean', about: 'A line for each tool call, with its outcome' },
  follow: { type: 'boolean', short: 'f', about: 'Go on printing as the session grows, until Ctrl-C' },
} as const;

const flags = {
  ...under('Reading', {
    ...latestFlag,
    ...viewFlags,
    ...windowFlags,
    'max-tokens': { type: 'number', value: 'N', about: 'Only the whole messages that fit in about N tokens' },
    ...contentFlags,
  }),
  ...under('Asking', askFlags),
  ...under('Listing', { list: { type: 'boolean', about: 'List sessions, newest first' }, ...listFlags }),
  ...under('Filters, for --list and --latest', filterFlags),
  ...demoFlag,
} as const;

export const refer = defineCommand({
  usage: [
    '<session> [--last N | --range A:B] [options]',
    '<session> --outline | --commands | --follow',
    '<session> --ask "<question>" [--with KIND] [options]',
    '--list [filters]',
  ],
  flags,
  maxWords: 1,
  checksItsInput: ({ ask }) => ask === undefined,
  examples: [
    'vrefer --list --here --since 3d',
    'vrefer "rate limits" --last 6',
    'vrefer 2feead2c --outline',
    'vrefer 2feead2c --range 10:14 --tools',
    'vrefer --latest --follow',
    'vrefer "stale prices" --ask "why did we drop the cache?"',
  ],
  run(invocation) {
    const { flags: given, words, terminal } = invocation;
    const modes = [...Object.keys(viewFlags), 'ask', 'list'].filter((name) => name in given);
    if (modes.length > 1) throw usageError(`--${modes[0]} and --${modes[1]} do not go together`);
    terminal.warn(ignoredWindowFlags(given));
    const needAsk = given.ask === undefined ? Object.keys(askFlags).filter((name) => name in given) : [];
    terminal.warn(needAsk.map((name) => `--${name} is ignored without --ask`));
    const hasNothingToName = given.demo && words.length === 0 && !given.latest;
    if (given.list || hasNothingToName) return list(invocation);
    const [misplaced] = retyped(given, Object.keys({ ...(!given.latest && filterFlags), ...listFlags }));
    if (misplaced) throw usageError(`${misplaced} goes with --list`);
    return read(invocation);
  },
});

async function list({ flags: given, confer, terminal, suggest }: Invocation<typeof flags>): Promise<void> {
  const limit = given.limit ?? (given.json ? undefined : TEXT_LIST_LIMIT);
  const result = await confer.listSessions({ ...filterOf(given), subagents: given.subagents, limit });
  terminal.warn(result.warnings);
  if (given.json) return terminal.json(result);
  const sameList = ['vrefer', '--list', ...retyped(given, [...Object.keys(filterFlags), 'subagents', 'long'])];
  await terminal.paged(() => printList(terminal, result, { suggest, sameList, isLong: given.long === true }));
}

async function read(invocation: Invocation<typeof flags>): Promise<void> {
  const { flags: given, confer, terminal, suggest } = invocation;
  const input = {
    session: await referenceOf(invocation, filterOf(given)),
    ...windowOf(given),
    maxTokens: given['max-tokens'],
    ...contentOf(given),
  };

  function print(transcript: Transcript): Promise<void> {
    const sameFlags = (withBudget: boolean): string[] =>
      retyped(given, [...Object.keys(contentFlags), ...(withBudget ? ['max-tokens'] : [])]);
    const command = (range: string, withBudget: boolean): string =>
      suggest('vrefer', transcript.ref, '--range', range, ...sameFlags(withBudget));
    return terminal.paged(() => printTranscript(terminal, transcript, command, input.maxTokens !== undefined));
  }

  if (given.ask !== undefined) return (await import('./ask.js')).ask(invocation, input, print);
  if (given.outline || given.commands) return (await import('./contents.js')).contents(invocation, input);
  if (given.follow) return (await import('./follow.js')).follow(invocation, input);
  const transcript = await confer.streamSession(input);
  terminal.warn(transcript.warnings);
  if (!given.json) return print(transcript);
  for await (const piece of streamJson(transcript)) terminal.jsonText(piece);
}
