import { shellLine } from '@confer/host';
import type { Role, SearchOutput } from '@confer/protocol';
import { defineCommand, required, usageError } from '../command.js';
import { askFlags, demoFlag, filterFlags, filterOf, retyped } from '../shared-flags.js';
import { printHits } from '../views/hits.js';

const answerFlags = {
  ...askFlags,
  ask: { type: 'boolean', about: 'Have an agent answer the question from the best passages' },
  'no-fallback': { type: 'boolean', about: "When asking fails, exit 1 instead of printing the search's results" },
  'max-tokens': { type: 'number', value: 'N', about: 'The budget for those passages (12000)' },
} as const;

const searchFlags = {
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

const flags = { ...searchFlags, ...answerFlags } as const;

export const search = defineCommand({
  usage: [
    '<words...> [options] [-- <words...>]',
    '--file <path> [words...]',
    '<question> --ask [--with KIND] [options]',
  ],
  flags,
  maxWords: Infinity,
  checksItsInput: ({ ask }) => !ask,
  examples: [
    `vsearch 'why did we drop the cache?'`,
    `vsearch 'why did we drop the cache?' --ask`,
    'vsearch token bucket --here',
    `vsearch '"token bucket"' --not redis`,
    'vsearch --tools ECONNRESET --since 2w',
    'vsearch --file src/cart.ts',
    'vsearch -- --force-with-lease',
  ],
  async run(invocation) {
    const { flags: given, words, confer, terminal, suggest } = invocation;
    const { exact, not, tools, regex, file, changed, session, limit, page } = given;
    const scope = (['all', 'archived'] as const).find((name) => given[name]);
    const query = words.join(' ');
    const input = {
      exact,
      not,
      tools,
      file,
      changed,
      session,
      scope,
      role: roleOf(given.role),
      limit,
      ...filterOf(given),
    } as const;

    const again = (added: string[], dropped: string[] = []): string => {
      const kept = retyped(
        given,
        Object.keys(searchFlags).filter((name) => !dropped.includes(name) && !added.includes(`--${name}`)),
      );
      const hasDash = words.some((word) => word.startsWith('-'));
      return shellLine(['vsearch', ...(hasDash ? [...kept, ...added, '--', ...words] : [...words, ...kept, ...added])]);
    };
    const view = { subject: query || (file ?? ''), role: given.role, page, suggest, again };
    const print = (result: SearchOutput): Promise<void> => terminal.paged(() => printHits(terminal, result, view));

    const [misplaced] = retyped(given, given.ask ? ['regex', 'page'] : Object.keys(answerFlags));
    if (misplaced) throw usageError(`${misplaced} ${given.ask ? 'does not go' : 'goes'} with --ask`);
    if (given.ask) {
      const asked = {
        ...input,
        question: required(query || undefined, 'the question'),
        maxTokens: given['max-tokens'],
      };
      return (await import('./ask-history.js')).askHistory(invocation, asked, print);
    }
    const result = await confer.searchSessions({ ...input, query, regex, matchPage: page });
    terminal.warn(result.warnings);
    return given.json ? terminal.json(result) : print(result);
  },
});

function roleOf(typed: string | undefined): Role | undefined {
  const role = typed?.toLowerCase();
  if (role === undefined || role === 'user' || role === 'assistant') return role;
  throw usageError(`--role takes user or assistant, not "${typed}"`);
}
