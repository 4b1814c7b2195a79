import type { FoldedMessage } from '@confer/adapter-kit';
import type { Role } from '@confer/protocol';
import type { Posting } from '@confer/store';
import { storedMessages } from '@confer/store/internal';
import { type Candidates, findCandidates } from './candidates.js';
import { type Corpus, type CorpusSession, type Index, TITLE } from './corpus.js';
import type { Query, Verdict } from './query.js';
import type { Excerpt, Rarity } from './snippets.js';

export const MAX_MATCHES_SHOWN = 50;
const PAGE_MESSAGES = 256;
const PAGE_CHARACTERS = 1024 * 1024;
const TYPICAL_TITLE_LENGTH = 100;
/** Up to this many candidates are sooner read than looked up. */
const FEW_SESSIONS = 50;

export interface Match extends Posting {
  /** It matches only together with its tool text. */
  inTool?: boolean;
  /** Tool text is not at hand later, so its excerpt is made at once. Others get theirs only if they are shown. */
  shown?: Excerpt & Pick<FoldedMessage, 'timestamp' | 'offset'>;
}

export interface SessionMatches {
  session: CorpusSession;
  matches: Match[];
  /** How its title matches, if it does. */
  name?: Verdict;
  /** Where its tool text was asked for and has not been read: reads it, and gives all the matches. */
  withToolText?(): Promise<Match[]>;
}

export interface MatchOptions {
  /** Only the sessions with these keys. */
  within?: readonly string[];
  tools?: boolean;
  role?: Role;
  rarity?: Rarity;
  /** How many of a session's matches could be shown. */
  maxShown?: number;
}

/** The sessions that match a query. Tool text is in no index, and is read from the agents' files. */
export async function findMatches(
  corpus: Corpus,
  query: Query,
  options: MatchOptions,
): Promise<{ found: SessionMatches[]; isPartial: boolean }> {
  const { index, originals } = corpus;
  const { within, tools, role } = options;
  const fragments = query.terms.flatMap((term) => term.fragments);
  const mayHoldToolText = tools ? await originals?.toolFilter(fragments) : undefined;
  const { candidates, sessions, isPartial } = await pickSessions(corpus, query, within, mayHoldToolText !== undefined);
  const ofRole = (matches: Match[]): Match[] => (role ? matches.filter((match) => match.role === role) : matches);

  async function withToolText(session: CorpusSession, said: Match[]): Promise<Match[]> {
    if (!(await mayHoldToolText?.(session.key))) return said;
    const read = await originals?.read(session.key, query, (all) => testAll(all, session, query, options));
    if (!read) return said;
    const saidIn = new Set(said.flatMap(({ index, whole }) => (whole ? index : [])));
    return ofRole(read).map((match) => ({ ...match, inTool: !saidIn.has(match.index) }));
  }

  const titled = sessions.filter(({ title }) => title !== undefined);
  const names = role ? undefined : matchTitles(query, new Map(titled.map(({ key, title }) => [key, title])));
  const found: SessionMatches[] = [];
  for (const [done, session] of sessions.entries()) {
    // The usual case is decided without a wait for each of thousands of sessions.
    if (!candidates.areExact || mayHoldToolText) originals?.onProgress?.(done, sessions.length);
    const said = ofRole(
      candidates.areExact ? candidatesIn(candidates, session) : await testCandidates(index, session, query, candidates),
    );
    const name = names?.get(session.key);

    if (mayHoldToolText && isSureMatch(query, said)) {
      found.push({ session, matches: said, name, withToolText: () => withToolText(session, said) });
      continue;
    }
    const matches = mayHoldToolText ? await withToolText(session, said) : said;
    if (name || matches.length > 0) found.push({ session, matches, name });
  }
  return { found, isPartial };
}

/** Tool text can neither undo such a match nor better it, so it need be read only if the session is shown. */
function isSureMatch({ excluded }: Query, said: readonly Match[]): boolean {
  return excluded.length === 0 && said.some(({ whole, flagged }) => whole && !flagged);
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
    const possible = new Set([...first.messages.keys(), ...titled]);
    keys = within?.filter((key) => possible.has(key)) ?? [...possible];
  }
  const limit = first.areExact ? undefined : maxSessionsRead;
  const all = await corpus.sessions(keys, limit && limit + 1);
  const sessions = all.slice(0, limit);
  const isPartial = all.length > sessions.length;

  const areFew = first.messages !== undefined && sessions.length <= FEW_SESSIONS;
  if (!wasDeclined || areFew) return { candidates: first, sessions, isPartial };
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

function candidatesIn({ messages }: Candidates, { key, total }: CorpusSession): Posting[] {
  const all = messages?.get(key) ?? [];
  const isMessage = ({ index }: Posting): boolean => index !== TITLE && index < total;
  // Copying costs much where a word is in every session.
  return all.every(isMessage) ? all : all.filter(isMessage);
}

async function testCandidates(
  source: Index,
  session: CorpusSession,
  query: Query,
  candidates: Candidates,
): Promise<Match[]> {
  const { key, total } = session;

  async function* candidateMessages(): AsyncGenerator<FoldedMessage> {
    const indexes = candidatesIn(candidates, session).map(({ index }) => index);
    for (let at = 0; at < indexes.length; at += PAGE_MESSAGES) {
      yield* await source.messagesAt(key, indexes.slice(at, at + PAGE_MESSAGES));
    }
  }
  const messages = candidates.messages ? candidateMessages() : storedMessages(source, key, 0, total);
  return testAll(messages, session, query, { maxShown: 0 });
}

async function testAll(
  messages: AsyncIterable<FoldedMessage>,
  session: CorpusSession,
  query: Query,
  { rarity = () => 1, maxShown = MAX_MATCHES_SHOWN }: MatchOptions,
): Promise<Match[]> {
  const matches: Match[] = [];
  // Excerpts are made only for the matches that could be shown: the first ones of each kind.
  const made = new Map<string, number>();
  let page: FoldedMessage[] = [];
  let characters = 0;

  function testPage(): void {
    for (const message of page) {
      const verdict = query.test(message, session);
      if (!verdict) continue;
      const { index, role, flagged = false, timestamp, offset } = message;
      const kind = `${role} ${flagged} ${verdict.whole}`;
      made.set(kind, (made.get(kind) ?? 0) + 1);
      const couldBeShown = (made.get(kind) ?? 0) <= maxShown;
      // A copy, as a slice of a text would keep all of it in memory.
      const shown = couldBeShown ? structuredClone({ ...verdict.excerpt(rarity), timestamp, offset }) : undefined;
      matches.push({ index, role, flagged, whole: verdict.whole, shown });
    }
    [page, characters] = [[], 0];
  }

  for await (const message of messages) {
    characters += (message.details ?? []).reduce((sum, { text }) => sum + text.length, message.text.length);
    page.push(message);
    if (page.length === PAGE_MESSAGES || characters > PAGE_CHARACTERS) query.limited(characters, testPage);
  }
  if (page.length > 0) query.limited(characters, testPage);
  return matches;
}
