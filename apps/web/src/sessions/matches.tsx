// Every match of the query in one session. The browser's own search sees only the messages that are near the view.
import type { VNode } from 'preact';
import { Footnotes, Notice, Pager, Waiting } from '../parts.js';
import { useQuery } from '../query.js';
import { numberIn } from '../route.js';
import { Scroll } from '../scroll.js';
import { Marked } from '../text/marks.js';
import { Time } from '../time.js';
import { plural } from '../wording.js';
import { choicesIn } from './filters.js';
import type { PaneProps } from './pane.js';
import { linkToMatch } from './target.js';

/** The size of the server's `matchPage`. */
const PAGE = 20;

export function Matches({ session, reference, route }: PaneProps): VNode {
  const { q: query, tools, role } = choicesIn(route);
  const offset = numberIn(route.params, 'from') ?? 0;
  const matchPage = Math.floor(offset / PAGE) + 1;
  const input = { session: reference, query, tools, role: role || undefined, exact: true, matchPage };
  const search = useQuery('searchSessions', input, session);
  if (!search.data) return <Waiting query={search} />;

  const { matches = [], matchCount = 0 } = search.data.hits[0] ?? {};
  const words = matches.flatMap(({ matched }) => matched);
  return (
    <Scroll id={`matches ${reference} ${query} ${offset}`} label="Matches">
      <div class="column entries">
        <Footnotes notes={search.data.warnings} />
        {matchCount === 0 && <Notice title="No message here has every word" />}
        {matches.map((match) => (
          <a key={match.messageIndex} class="entry" href={linkToMatch(reference, match, words)}>
            <span class="meta">
              #{match.messageIndex} <b>{match.role === 'user' ? 'User' : session.kind}</b>
              <Time at={match.timestamp} exact />
            </span>
            <span>
              <Marked text={match.snippet} words={match.matched} />
            </span>
          </a>
        ))}
        <Pager param="from" offset={offset} size={PAGE} hasMore={matchPage * PAGE < matchCount}>
          {matchCount > 0 && plural(matchCount, 'match', 'matches')}
        </Pager>
      </div>
    </Scroll>
  );
}
