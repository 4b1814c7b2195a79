import type { HistoryCitation } from '@confer/protocol';
import { CITATION, citationsIn } from '../citations.js';
import type { Quoted } from './retrieve.js';

const NAME = String.raw`[\w.@:/-]{1,200}`;
/** As asked for, "2feead2c msg 3"; and as models also write it, "msg 3 of session 2feead2c". */
const CITED = new RegExp(
  String.raw`(?:(?<![\w.@:/-])(?<before>${NAME})[\])*\x60]{0,3}[ ,·]{1,3}[(\[]?)?(?<messages>${CITATION.source})(?: (?:of|in|from) (?:session )?(?<after>${NAME}))?`,
  'gi',
);
const LOOKS_LIKE_ID = /^(?=.*\d).{8,}$/;

/** What an answer cites. A citation holds only if the agent was shown that message of that session. */
export function historyCitations(
  answer: string,
  quoted: readonly Quoted[],
): { citations: HistoryCitation[]; invalidCitations: string[] } {
  const sessionNamed = (name: string): Quoted | undefined =>
    quoted.find(({ session }) => session.ref === name) ??
    quoted.find(
      ({ session }) => session.sessionId === name || (name.length >= 8 && session.sessionId.startsWith(name)),
    );

  const citations = new Map<string, HistoryCitation>();
  const invalid = new Set<string>();
  // A message without a session belongs to the session that was cited last.
  let name = quoted.length === 1 ? quoted[0]?.session.ref : undefined;
  for (const { groups: { before = '', messages = '', after = '' } = {} } of answer.matchAll(CITED)) {
    const words = [after, before].map((word) => word.replace(/[.:]+$/, ''));
    name = words.find((word) => sessionNamed(word)) ?? words.find((word) => LOOKS_LIKE_ID.test(word)) ?? name;
    const own = name === undefined ? undefined : sessionNamed(name);
    const { citations: within, invalidCitations: beyond } = citationsIn(messages, lastIndexOf(own) + 1);
    for (const messageIndex of [...within, ...beyond]) {
      const label = `${own?.session.ref ?? name ?? '(no session)'} msg ${messageIndex}`;
      if (!own?.blocks.has(messageIndex)) invalid.add(label);
      else citations.set(label, { sessionId: own.session.sessionId, ref: own.session.ref, messageIndex });
    }
  }
  return { citations: [...citations.values()], invalidCitations: [...invalid] };
}

function lastIndexOf(quoted: Quoted | undefined): number {
  return Math.max(-1, ...(quoted?.blocks.keys() ?? []));
}
