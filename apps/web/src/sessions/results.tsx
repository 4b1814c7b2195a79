import type { ClosestSession, Session } from '@confer/protocol';
import type { VNode } from 'preact';
import { Row } from '../parts.js';
import { link, referenceOf } from '../route.js';
import { Marked } from '../text/marks.js';
import { plural } from '../wording.js';
import { SessionFacts } from './facts.js';
import { linkToMatch } from './target.js';

const SNIPPETS = 3;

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
  const { matches = [], matchCount = 0, around, missed = [], respelt = [] } = session;
  const best = matches.filter(({ rank, ordinal }) => (rank ?? ordinal) <= SNIPPETS);
  const differences = respelt.map(({ typed, as }) => `Has “${as}” for “${typed}”`);
  if (missed.length > 0) differences.push(`Lacks: ${missed.join(', ')}`);
  const words = matches.flatMap(({ matched }) => matched);
  const leading = matches.find(({ messageIndex }) => messageIndex === around?.messageIndex) ?? best[0];
  const isHit = session.missed === undefined;
  return (
    <li>
      <Row
        href={leading ? linkToMatch(reference, leading, words) : link(['sessions', reference])}
        title={<Marked text={session.name} words={words} />}
        isCurrent={chosen === reference || chosen === session.ref}
      >
        <SessionFacts session={session} />
      </Row>
      {differences.length > 0 && <p class="differences">{differences.join(' · ')}</p>}
      {best.map((match) => (
        <a key={match.messageIndex} class="snippet" href={linkToMatch(reference, match, words)}>
          <Marked text={match.snippet} words={match.matched} />
        </a>
      ))}
      {isHit && matchCount > best.length && (
        <a class="more" href={link(['sessions', reference, 'matches'])}>
          All {plural(matchCount, 'match', 'matches')}
        </a>
      )}
    </li>
  );
}
