import type { FoldedMessage } from '@confer/adapter-kit';
import type { Role } from '@confer/protocol';
import type { Posting } from '@confer/store';
import { type Candidates, findCandidates } from './candidates.js';
import { type Corpus, type CorpusSession, type Index, TITLE } from './corpus.js';
import type { Excerpt, Query, Verdict } from './query.js';

export const MAX_MATCHES_SHOWN = 50;
const PAGE_MESSAGES = 256;
const PAGE_CHARACTERS = 1024 * 1024;
const TYPICAL_TITLE_LENGTH = 100;

export interface Match extends Posting {
  /** Set when the message was at hand. The index's own matches get theirs only if they are shown. */
  shown?: Excerpt & Pick<FoldedMessage, 'timestamp' | 'offset'>;
}

export interface SessionMatches {
  session: CorpusSession;
  matches: Match[];
  /** How its title matches, if it does. */
  name?: Verdict;
  total: number;
}

interface MatchOptions {
  /** Only the sessions with these keys. */
  within?: readonly string[];
  tools?: boolean;
  role?: Role;
}

/** The sessions that match a query: through the index where that is current, and else by reading. */
export async function findMatches(
  corpus: Corpus,
  query: Query,
  { within, tools, role }: MatchOptions,
): Promise<{ found: SessionMatches[]; isPartial: boolean }> {
  const { index, originals } = corpus;
  const fragments = query.terms.flatMap((term) => term.fragments);
  const mayHoldToolText = tools ? await originals?.toolFilter(fragments) : undefined;
  const { candidates, sessions, isPartial } = await pickSessions(corpus, query, within, mayHoldToolText !== undefined);

  async function matchesOf(session: CorpusSession): Promise<Pick<SessionMatches, 'matches' | 'total'> | undefined> {
    const { key, total } = session;
    const withTools = await mayHoldToolText?.(key);
    if (!originals || !(withTools || originals.unindexed.has(key))) {
      return { matches: await indexedMatches(index, session, query, candidates, total), total };
    }
    const read = await originals.read(key, withTools ? query : undefined, (all) => testAll(all, session, query));
    if (!read) return undefined;
    const earlier = await indexedMatches(index, session, query, candidates, read.first);
    return { matches: [...earlier, ...read.matches], total: read.total };
  }

  const names = role ? undefined : matchTitles(query, new Map(sessions.map(({ key, title }) => [key, title])));
  const found: SessionMatches[] = [];
  for (const [done, session] of sessions.entries()) {
    // The usual case, decided without a wait for each of thousands of sessions.
    const isDecided = candidates.areExact && !mayHoldToolText && !originals?.unindexed.has(session.key);
    if (!isDecided) originals?.onProgress?.(done, sessions.length);
    const own = isDecided
      ? { matches: candidatesIn(candidates, session.key, session.total), total: session.total }
      : await matchesOf(session);
    if (!own) continue;
    const matches = role ? own.matches.filter((match) => match.role === role) : own.matches;
    const name = names?.get(session.key);
    if (name || matches.length > 0) found.push({ session, matches, name, total: own.total });
  }
  return { found, isPartial };
}

/** Rare words pick the sessions that might match, and common ones are then looked up in those alone. */
async function pickSessions(
  corpus: Corpus,
  query: Query,
  within: readonly string[] | undefined,
  withTools: boolean,
): Promise<{ candidates: Candidates; sessions: CorpusSession[]; isPartial: boolean }> {
  const { index, originals, maxSessionsRead } = corpus;
  let wasDeclined = false;
  const noting: Index['postings'] = async (whole, part) => {
    const postings = await index.postings(whole, part);
    wasDeclined ||= !postings;
    return postings;
  };
  const first = await findCandidates({ ...index, postings: noting }, query);

  let keys = within;
  if (first.messages && !withTools) {
    const titled = originals ? matchTitles(query, await originals.titles()).keys() : [];
    const possible = new Set([...first.messages.keys(), ...(originals?.unindexed ?? []), ...titled]);
    keys = within?.filter((key) => possible.has(key)) ?? [...possible];
  }
  const limit = first.areExact ? undefined : maxSessionsRead;
  const all = await corpus.sessions(keys, limit && limit + 1);
  const sessions = all.slice(0, limit);
  const isPartial = all.length > sessions.length;

  // A few candidates are sooner read than looked up.
  if (!wasDeclined || (first.messages && sessions.length <= 50)) return { candidates: first, sessions, isPartial };
  const picked = sessions.map(({ key }) => key);
  const postings: Index['postings'] = (whole, part) => index.postings(whole, part, picked);
  return { candidates: await findCandidates({ ...index, postings }, query), sessions, isPartial };
}

function matchTitles(query: Query, titles: ReadonlyMap<string, string | undefined>): Map<string, Verdict> {
  const verdicts = new Map<string, Verdict>();
  query.limited(titles.size * TYPICAL_TITLE_LENGTH, () => {
    for (const [key, text] of titles) {
      const verdict = text && query.test({ text, tools: [], paths: [] }, {});
      if (verdict) verdicts.set(key, verdict);
    }
  });
  return verdicts;
}

function candidatesIn({ messages }: Candidates, key: string, total: number): Posting[] {
  return messages?.get(key)?.filter(({ index }) => index !== TITLE && index < total) ?? [];
}

/** The matches among the first `total` indexed messages of a session. */
async function indexedMatches(
  source: Index,
  session: CorpusSession,
  query: Query,
  candidates: Candidates,
  total: number,
): Promise<Match[]> {
  const { key } = session;
  const own = candidatesIn(candidates, key, total);
  if (candidates.areExact) return own;

  async function* everyMessage(): AsyncGenerator<FoldedMessage> {
    for (let next = 0; next < total; ) {
      const page = await source.messages(key, next, total);
      if (page.length === 0) return;
      yield* page;
      next += page.length;
    }
  }
  async function* candidateMessages(): AsyncGenerator<FoldedMessage> {
    const indexes = own.map(({ index }) => index);
    for (let at = 0; at < indexes.length; at += PAGE_MESSAGES) {
      yield* await source.messagesAt(key, indexes.slice(at, at + PAGE_MESSAGES));
    }
  }
  return (await testAll(candidates.messages ? candidateMessages() : everyMessage(), session, query)).matches;
}

async function testAll(
  messages: AsyncIterable<FoldedMessage>,
  session: CorpusSession,
  query: Query,
): Promise<{ matches: Match[]; first: number; total: number }> {
  const matches: Match[] = [];
  // Excerpts are made only for the matches that could be shown: the first ones of each kind.
  const made = new Map<string, number>();
  let page: FoldedMessage[] = [];
  let [characters, total] = [0, 0];
  let first: number | undefined;

  function testPage(): void {
    for (const message of page) {
      const verdict = query.test(message, session);
      if (!verdict) continue;
      const { index, role, flagged = false, timestamp, offset } = message;
      const kind = `${role} ${flagged} ${verdict.whole}`;
      made.set(kind, (made.get(kind) ?? 0) + 1);
      const shown =
        (made.get(kind) ?? 0) <= MAX_MATCHES_SHOWN
          ? structuredClone({ ...verdict.excerpt(), timestamp, offset })
          : undefined;
      matches.push({ index, role, flagged, whole: verdict.whole, shown });
    }
    [page, characters] = [[], 0];
  }

  for await (const message of messages) {
    first ??= message.index;
    total = message.index + 1;
    characters += (message.details ?? []).reduce((sum, { text }) => sum + text.length, message.text.length);
    if (page.push(message) === PAGE_MESSAGES || characters > PAGE_CHARACTERS) query.limited(characters, testPage);
  }
  if (page.length > 0) query.limited(characters, testPage);
  return { matches, first: first ?? 0, total };
}
