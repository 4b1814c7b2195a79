import { ConferError, type SearchInput, type SearchOutput } from '@confer/protocol';
import { fileQuery } from './files.js';
import { keywordsOf } from './keywords.js';
import { type Query, wordQuery } from './query.js';
import type { Term } from './terms.js';

const MAX_QUERY_LENGTH = 4096;

/** A search that has been checked and parsed, and can be put to any corpus. */
export interface SearchPlan {
  input: SearchInput;
  scope: SearchOutput['scope'];
  /** Gives the matches. */
  query: Query;
  /** What the query is about. A pattern or a file has none. */
  keywords: Term[];
  /** Only the sessions that match this too are searched. */
  narrowing?: Query;
}

/** Throws for a query that is at fault, so call it before any slow work. */
export async function planSearch(input: SearchInput, absolutePath: (typed: string) => string): Promise<SearchPlan> {
  const { query: words = '', not = [], regex, file, changed, session } = input;
  if (words.length + not.join(' ').length > MAX_QUERY_LENGTH) {
    throw new ConferError('validation_error', `a search takes at most ${MAX_QUERY_LENGTH} characters`);
  }
  const scope = input.scope ?? (session === undefined ? 'live' : 'all');
  if (changed && file === undefined) {
    throw new ConferError('validation_error', '"changed" needs a file', { hint: 'name one: --file <path> --changed' });
  }
  const ofFile = file === undefined ? undefined : fileQuery(file, absolutePath(file), changed);
  if (words.trim() === '') {
    if (ofFile) return { input, scope, query: ofFile, keywords: [] };
    throw new ConferError('validation_error', 'there is nothing to search for', { hint: 'give some words, or a file' });
  }
  if (!regex) return { input, scope, query: wordQuery(words, not), keywords: keywordsOf(words), narrowing: ofFile };
  const { regexQuery } = await import('./regex.js');
  return { input, scope, query: regexQuery(words, not), keywords: [], narrowing: ofFile };
}
