import type { SearchHit, SearchMatch, Session } from '@confer/protocol';
import type { Index } from './corpus.js';
import { MAX_MATCHES_SHOWN } from './matches.js';
import { type Query, snippetAt } from './query.js';
import { gradeOf, type Ranked } from './rank.js';

const MESSAGES_AROUND = 2;

/** A ranked session as results show it: its best matches, in conversation order, each with a snippet. */
export async function hitOf(source: Index, presented: Session, query: Query, ranked: Ranked): Promise<SearchHit> {
  const { session, matches, total } = ranked;
  const chosen = matches.toSorted((a, b) => gradeOf(b) - gradeOf(a)).slice(0, MAX_MATCHES_SHOWN);
  const best = chosen[0]?.index;
  chosen.sort((a, b) => a.index - b.index);

  const wanted = chosen.flatMap(({ index, shown }) => (shown ? [] : index));
  const loaded = new Map(
    (wanted.length > 0 ? await source.messagesAt(session.key, wanted) : []).map((message) => [message.index, message]),
  );
  const shownMatches = chosen.map(({ index, role, shown }, at): SearchMatch => {
    const message = loaded.get(index);
    const { snippet, matched, inTool } = shown ??
      (message && query.test(message, session)?.excerpt()) ?? {
        snippet: snippetAt(message?.text ?? '', 0),
        matched: [],
      };
    const { timestamp = null, offset } = shown ?? message ?? {};
    return { messageIndex: index, ordinal: at + 1, snippet, matched, role, timestamp, recordOffset: offset, inTool };
  });
  return {
    ...presented,
    source: 'transcript',
    matchCount: matches.length,
    nameMatched: ranked.name !== undefined,
    score: ranked.score,
    matches: shownMatches,
    around:
      best === undefined
        ? null
        : {
            messageIndex: best,
            range: [Math.max(0, best - MESSAGES_AROUND), Math.min(total, best + MESSAGES_AROUND + 1)],
          },
  };
}
