import type { ClosestSession, SearchMatch, Session } from '@confer/protocol';
import type { VNode } from 'preact';
import { Row } from '../parts.js';
import { link, referenceOf } from '../route.js';
import { Marked } from '../text/marks.js';
import { SessionFacts } from './facts.js';
import { nearOf } from './target.js';

const SNIPPETS = 3;
const MAX_MARKS = 8;

/** A row of a list, a hit or a closest session. */
type Found = Session & Partial<ClosestSession>;

export function Results({ sessions, chosen }: { sessions: Found[]; chosen?: string }): VNode {
  return (
    <ul class="rows">
      {sessions.map((session) => (
        <Result key={referenceOf(session)} session={session} chosen={chosen} />
      ))}
    </ul>
  );
}

function Result({ session, chosen }: { session: Found; chosen?: string }): VNode {
  const reference = referenceOf(session);
  const { matches = [], around, missed = [], respelt = [] } = session;
  const best = matches.filter(({ rank, ordinal }) => (rank ?? ordinal) <= SNIPPETS);
  const differences = respelt.map(({ typed, as }) => `Has “${as}” for “${typed}”`);
  if (missed.length > 0) differences.push(`Lacks: ${missed.join(', ')}`);
  const words = matches.flatMap(({ matched }) => matched);

  function linkTo(match: SearchMatch | undefined): string {
    if (!match) return link(['sessions', reference]);
    const mark = [...new Set([...match.matched, ...words])].slice(0, MAX_MARKS);
    return link(['sessions', reference, match.messageIndex], {
      mark,
      near: nearOf(match),
      unfold: match.inTool ? 1 : undefined,
    });
  }
  return (
    <li>
      <Row
        href={linkTo(matches.find(({ messageIndex }) => messageIndex === around?.messageIndex) ?? best[0])}
        title={<Marked text={session.name} words={words} />}
        isCurrent={chosen === reference || chosen === session.ref}
      >
        <SessionFacts session={session} />
      </Row>
      {differences.length > 0 && <p class="differences">{differences.join(' · ')}</p>}
      {best.map((match) => (
        <a key={match.messageIndex} class="snippet" href={linkTo(match)}>
          <Marked text={match.snippet} words={match.matched} />
        </a>
      ))}
    </li>
  );
}
