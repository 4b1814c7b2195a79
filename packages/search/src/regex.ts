import { createContext, Script } from 'node:vm';
import { codeOf, messageOf, shorten } from '@confer/host';
import { ConferError } from '@confer/protocol';
import { fold } from './fold.js';
import { excludedTerms, isExcluded, type Query, textsOf } from './query.js';
import { snippetAt } from './snippets.js';

/** A pattern gets this long, and more for more text: enough for any that runs in linear time. */
const BASE_LIMIT_MS = 3000;
const CHARACTERS_PER_EXTRA_MS = 5000;

export function regexQuery(source: string, not: readonly string[]): Query {
  const pattern = compile(source);
  const excluded = excludedTerms(not);
  const sandbox = createContext({ tests: undefined });
  const runTests = new Script('tests()');
  let remainingMs = BASE_LIMIT_MS;
  return {
    terms: [],
    excluded,
    isPlain: false,
    test(message) {
      const texts = textsOf(message);
      for (const [position, text] of texts.entries()) {
        const found = text ? pattern.exec(text) : null;
        if (!found) continue;
        if (excluded.length > 0 && isExcluded(excluded, texts.map(fold))) return undefined;
        const matched = [shorten(found[0], 200).toWellFormed()];
        return {
          whole: true,
          excerpt: () => ({ snippet: snippetAt(text, found.index), matched, inTool: position > 0 || undefined }),
        };
      }
      return undefined;
    },
    concerns: () => true,
    // Only `vm` can stop a regular expression in mid-match.
    limited<T>(characters: number, tests: () => T): T {
      remainingMs += characters / CHARACTERS_PER_EXTRA_MS;
      const started = performance.now();
      try {
        sandbox.tests = tests;
        return runTests.runInContext(sandbox, {
          timeout: Math.ceil(Math.max(1, Math.min(remainingMs, BASE_LIMIT_MS * 3))),
        }) as T;
      } catch (cause) {
        const hasRunAway = codeOf(cause) === 'ERR_SCRIPT_EXECUTION_TIMEOUT' || cause instanceof RangeError;
        if (!hasRunAway) throw cause;
        const hint = 'avoid nested repeats such as (a+)+, or narrow the search with --session or --since';
        throw new ConferError('timeout', `the pattern ${source} passed its time limit`, { hint, cause });
      } finally {
        remainingMs -= performance.now() - started;
      }
    },
  };
}

/** Case is ignored, as in any search. Unicode mode refuses needless escapes such as \-, so it is only tried first. */
function compile(source: string): RegExp {
  try {
    return new RegExp(source, 'imu');
  } catch {
    try {
      return new RegExp(source, 'im');
    } catch (cause) {
      throw new ConferError('validation_error', messageOf(cause), {
        hint: 'without --regex, the text is searched as it is',
        cause,
      });
    }
  }
}
