import type { FoldedMessage } from '@confer/adapter-kit';
import { ConferError, type Detail, type Role } from '@confer/protocol';
import type { Posting, Searchable } from '@confer/store';
import type { Entry } from '../catalog/entry.js';
import { isCurrent } from '../catalog/revision.js';
import type { Context } from '../context.js';
import { keptMessages } from '../conversation/kept.js';
import type { Losses } from '../conversation/losses.js';
import { TOOL_DETAILS } from '../conversation/open.js';
import { resumePoint, storedMessages } from '../conversation/stored.js';
import type { Snapshot } from '../sync/sync.js';
import { type Candidates, findCandidates, longest } from './candidates.js';
import type { Excerpt, Query } from './query.js';

export const MAX_MATCHES_SHOWN = 50;
const PAGE_MESSAGES = 256;
const PAGE_CHARACTERS = 1024 * 1024;
const RAW_FILTERS = 3;

export interface Match extends Posting {
  /** Set when the message was at hand. The index's own matches get theirs only if they are shown. */
  shown?: Excerpt & Pick<FoldedMessage, 'timestamp' | 'offset'>;
}

export interface SessionMatches {
  entry: Entry;
  matches: Match[];
  total: number;
  losses: Losses;
}

export interface MatchOptions {
  tools?: boolean;
  role?: Role;
  /** Told of each session that could not be read. */
  failed(error: ConferError): void;
  /** Told of each session that was searched without its kept copy. */
  incomplete?(error: ConferError): void;
}

/** Puts a query to every message of `entries`: through the index where that is current, and else by reading. */
export async function findMatches(
  context: Context,
  { states }: Snapshot,
  entries: readonly Entry[],
  query: Query,
  { tools, role, failed, incomplete }: MatchOptions,
): Promise<SessionMatches[]> {
  const { store } = context;
  const candidates = await findCandidates(store.index, query);
  const mayHoldToolText = tools ? await toolFilter(query) : undefined;

  async function matchesOf(entry: Entry): Promise<SessionMatches> {
    const { key, original } = entry;
    const state = states.get(key);
    const withTools = await mayHoldToolText?.(entry);
    if (state && isCurrent(state, entry) && !withTools) {
      const matches = await indexedMatches(store.index, entry, query, candidates, state.total);
      return { entry, matches, total: state.total, losses: state.losses };
    }
    if (!original) {
      return { entry, ...(await testAll(keptMessages(store, key, entry.kept), entry, query)), losses: undefined };
    }
    const resume = withTools ? undefined : await resumePoint(store, entry, state);
    const wants = ({ type, text }: Detail): boolean => TOOL_DETAILS.includes(type) && query.concerns(text);
    const { readWhole } = await import('../conversation/whole.js');
    const reading = readWhole(store, entry, original, { resume, wants: withTools ? wants : undefined });
    const { matches, total } = await testAll(reading.messages, entry, query);
    if (reading.copyFailure) incomplete?.(reading.copyFailure);
    const earlier =
      reading.resumed && resume ? await indexedMatches(store.index, entry, query, candidates, resume.last.index) : [];
    return { entry, matches: [...earlier, ...matches], total, losses: reading.losses };
  }

  const found: SessionMatches[] = [];
  for (const [done, entry] of entries.entries()) {
    try {
      const state = states.get(entry.key);
      const known = candidates.messages?.get(entry.key);
      // The usual case, decided without a wait for each of thousands of sessions.
      const isDecided =
        !tools && state && isCurrent(state, entry) && candidates.messages && (candidates.areExact || !known);
      if (!isDecided) context.onProgress?.({ stage: 'Searching sessions', done, total: entries.length });
      const session = isDecided
        ? { entry, matches: known ?? [], total: state.total, losses: state.losses }
        : await matchesOf(entry);
      if (role) session.matches = session.matches.filter((match) => match.role === role);
      found.push(session);
    } catch (error) {
      if (!ConferError.is(error) || (error.code !== 'unreadable' && error.code !== 'unavailable')) throw error;
      failed(error);
    }
  }
  return found;
}

/** The matches among the first `total` indexed messages of a session. */
export async function indexedMatches(
  source: Searchable,
  entry: Entry,
  query: Query,
  candidates: Candidates,
  total: number,
): Promise<Match[]> {
  if (!candidates.messages) return (await testAll(storedMessages(source, entry.key, 0, total), entry, query)).matches;
  const own = candidates.messages.get(entry.key)?.filter(({ index }) => index < total) ?? [];
  if (candidates.areExact || own.length === 0) return own;

  async function* messages(): AsyncGenerator<FoldedMessage> {
    for (let at = 0; at < own.length; at += PAGE_MESSAGES) {
      yield* await source.messagesAt(
        entry.key,
        own.slice(at, at + PAGE_MESSAGES).map(({ index }) => index),
      );
    }
  }
  return (await testAll(messages(), entry, query)).matches;
}

async function testAll(
  messages: AsyncIterable<FoldedMessage>,
  entry: Entry,
  query: Query,
): Promise<{ matches: Match[]; total: number }> {
  const matches: Match[] = [];
  // Excerpts are made only for the matches that could be shown: the first ones of each kind.
  const made = new Map<string, number>();
  let page: FoldedMessage[] = [];
  let [characters, total] = [0, 0];

  function testPage(): void {
    for (const message of page) {
      const verdict = query.test(message, entry);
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
    total = message.index + 1;
    characters += (message.details ?? []).reduce((sum, { text }) => sum + text.length, message.text.length);
    if (page.push(message) === PAGE_MESSAGES || characters > PAGE_CHARACTERS) query.limited(characters, testPage);
  }
  if (page.length > 0) query.limited(characters, testPage);
  return { matches, total };
}

/** Whether a session has to be read with its tool text, or its files show that it cannot match. */
async function toolFilter({ terms }: Query): Promise<(entry: Entry) => Promise<boolean>> {
  const { rawFilter } = await import('./raw-filter.js');
  const filters = longest(
    terms.flatMap(({ fragments }) => fragments),
    RAW_FILTERS,
  ).map(rawFilter);
  return async ({ original }) => {
    if (!original) return false;
    const paths = await original.reader.textFiles?.(original.source).catch(() => undefined);
    if (!paths) return true;
    for (const mayHold of filters) if (!(await mayHold(paths))) return false;
    return true;
  };
}
