import { shellLine } from '@confer/host';
import type { Role } from '@confer/protocol';
import { defineCommand, usageError } from '../command.js';
import { demoFlag, filterFlags, filterOf, retyped } from '../shared-flags.js';
import { printHits } from '../views/hits.js';

const flags = {
  exact: { type: 'boolean', about: 'Only sessions with every word in one message, and no closest ones' },
  not: { type: 'list', value: 'WORD', about: 'Leave out messages with this word; may be repeated' },
  tools: { type: 'boolean', about: 'Also search all tool input and output' },
  regex: { type: 'boolean', about: 'Take the words as one regular expression' },
  file: { type: 'string', value: 'PATH', about: 'Only sessions that read or changed this file' },
  changed: { type: 'boolean', about: 'With --file: not those that only read it' },
  session: { type: 'string', value: 'SESSION', about: 'Only this session, even if it is your own' },
  all: { type: 'boolean', about: 'Search archived sessions too', overrides: ['archived'] },
  archived: { type: 'boolean', about: 'Search only archived sessions', overrides: ['all'] },
  role: { type: 'string', value: 'ROLE', about: 'Only messages of the user, or of the assistant' },
  limit: { type: 'number', value: 'N', about: 'Show at most N sessions (10)' },
  page: { type: 'number', value: 'N', about: "Page N of a session's matches, in order, 20 to a page" },
  ...filterFlags,
  subagents: { type: 'boolean', about: 'Has no effect: sub-agents are always searched' },
  ...demoFlag,
} as const;

export const search = defineCommand({
  usage: ['<words...> [options] [-- <words...>]', '--file <path> [words...]'],
  flags,
  maxWords: Infinity,
  checksItsInput: () => true,
  examples: [
    `vsearch 'why did we drop the cache?'`,
    'vsearch token bucket --here',
    `vsearch '"token bucket"' --not redis`,
    'vsearch --tools ECONNRESET --since 2w',
    'vsearch --file src/cart.ts',
    'vsearch -- --force-with-lease',
  ],
  async run({ flags: given, words, confer, terminal, suggest }) {
    const { exact, not, tools, regex, file, changed, session, limit, page } = given;
    const scope = given.all ? 'all' : given.archived && 'archived';
    const query = words.join(' ');
    const result = await confer.searchSessions({
      query,
      exact,
      not,
      tools,
      regex,
      file,
      changed,
      session,
      scope,
      role: roleOf(given.role),
      limit,
      matchPage: page,
      ...filterOf(given),
    });
    terminal.warn(result.warnings);
    if (given.json) return terminal.json(result);

    const again = (added: string[], dropped: string[] = []): string => {
      const kept = retyped(
        given,
        Object.keys(flags).filter((name) => !dropped.includes(name) && !added.includes(`--${name}`)),
      );
      const hasDash = words.some((word) => word.startsWith('-'));
      return shellLine(['vsearch', ...(hasDash ? [...kept, ...added, '--', ...words] : [...words, ...kept, ...added])]);
    };
    const view = { subject: query || (file ?? ''), role: given.role, page, suggest, again };
    await terminal.paged(() => printHits(terminal, result, view));
  },
});

function roleOf(typed: string | undefined): Role | undefined {
  const role = typed?.toLowerCase();
  if (role === undefined || role === 'user' || role === 'assistant') return role;
  throw usageError(`--role takes user or assistant, not "${typed}"`);
}
