import type { ContentOptions, SessionFilter, Window } from '@confer/protocol';
import { type Flags, usageError, type Values } from './command.js';

export const demoFlag = {
  demo: { type: 'boolean', about: 'Use a small bundled history in place of your own' },
} as const satisfies Flags;

export const filterFlags = {
  agent: { type: 'list', value: 'KIND', about: 'Only sessions of this agent; repeat it, or use commas, for several' },
  project: {
    type: 'string',
    value: 'DIR',
    about: 'Only sessions in this directory or below it, or in a project of this name',
  },
  here: { type: 'boolean', about: 'Only sessions in this repository and its worktrees' },
  since: { type: 'string', value: 'WHEN', about: 'Only sessions last active since a date, or an age such as 3d' },
  until: { type: 'string', value: 'WHEN', about: 'Only sessions last active up to a date or age' },
  on: {
    type: 'string',
    value: 'DAY',
    about: 'Only sessions that were active on a day, such as yesterday, or within A..B',
  },
  owner: { type: 'string', value: 'USER', about: 'Only sessions of this user of the server', overrides: ['mine'] },
  mine: { type: 'boolean', about: 'Only your own sessions, from any of your machines', overrides: ['owner'] },
} as const satisfies Flags;

export const windowFlags = {
  last: { type: 'number', value: 'N', about: 'Only the last N messages' },
  range: { type: 'string', value: 'A:B', about: 'Messages from A up to, but without, B; also A: and :B' },
} as const satisfies Flags;

export const contentFlags = {
  tools: { type: 'boolean', about: "Add each tool call's input and output, and ! commands" },
  thinking: { type: 'boolean', about: "Add the agent's reasoning" },
  details: { type: 'boolean', about: 'Add both, and injected context, summaries and slash commands' },
  'no-mask': { type: 'boolean', about: 'Leave secrets as they are in the original' },
} as const satisfies Flags;

export const askFlags = {
  ask: { type: 'string', value: 'QUESTION', about: 'Have an agent read the whole session, and print only its answer' },
  with: { type: 'string', value: 'KIND', about: 'The agent that answers' },
  model: { type: 'string', value: 'MODEL', about: 'Its model' },
  effort: { type: 'string', value: 'EFFORT', about: 'Its effort' },
  timeout: { type: 'number', value: 'SECONDS', about: 'The time for all stages of the ask (120)' },
  'no-fallback': { type: 'boolean', about: 'When asking fails, exit 1 instead of printing the transcript' },
  'dry-run': { type: 'boolean', about: 'Show what the ask would run, and run nothing' },
} as const satisfies Flags;

export function filterOf(flags: Values<typeof filterFlags>): SessionFilter {
  const { agent, project, here, since, until, on, owner, mine } = flags;
  return { agent: agent?.flatMap((kinds) => kinds.split(',')), project, here, since, until, on, owner, mine };
}

export function windowOf({ last, range }: Values<typeof windowFlags>): Window {
  if (range === undefined) return { last };
  const [, start, end] = /^\s*(\d{1,15})?:(\d{1,15})?\s*$/.exec(range) ?? [];
  if (!start && !end) throw usageError(`--range takes A:B, A: or :B with message numbers from 0, not "${range}"`);
  return { start: start ? Number(start) : undefined, end: end ? Number(end) : undefined };
}

/** A warning for each window flag that was given, and has no effect. */
export function ignoredWindowFlags(flags: Values<Flags>): string[] {
  const given = (...names: string[]): string[] => names.filter((name) => flags[name] !== undefined);
  const all = given('last', 'range', 'max-tokens');
  if (flags.list) return all.map((name) => `--${name} is ignored with --list; --limit shortens a list`);
  if (flags.ask)
    return all.map(
      (name) => `--${name} is ignored by --ask, which reads the whole session; it applies only if asking fails`,
    );

  const warnings: string[] = [];
  const [mode] = given('outline', 'commands');
  if (mode && flags['max-tokens']) warnings.push(`--max-tokens is ignored with --${mode}`);
  if (flags.last && flags.range) warnings.push('--last is ignored, since --range is given');
  const { start = 0, end = Infinity } = windowOf({ range: flags.range as string | undefined });
  if (!flags.follow && end <= start)
    warnings.push(`--range ${flags.range} is empty: it stops before its second number`);
  if (flags.follow && /\d\s*$/.test(String(flags.range))) warnings.push('the end of --range is ignored with --follow');
  return warnings;
}

export function contentOf(flags: Values<typeof contentFlags>): ContentOptions {
  return { tools: flags.tools, thinking: flags.thinking, details: flags.details, mask: !flags['no-mask'] };
}

/** The given flags among `names` as they would be typed, for a follow-up command. */
export function retyped(flags: Values<Flags>, names: readonly string[]): string[] {
  return names.flatMap((name) =>
    [flags[name] ?? []].flat().flatMap((value) => (value === true ? `--${name}` : [`--${name}`, String(value)])),
  );
}
