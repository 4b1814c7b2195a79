// A session that carries on another says so in its first prompt. So the link between the two needs no record of its
// own: it is in the agent's transcript, and goes wherever that does.
import type { Session } from './session.js';

const SOURCE = /\(confer continue: [\w.-]+ session ([^\s()]{1,300})\)/;
/** The mark follows at most a session's name and a few words. */
const SEARCHED_CHARACTERS = 1000;

export function continuationMark({ kind, sessionId }: Pick<Session, 'kind' | 'sessionId'>): string {
  return `(confer continue: ${kind} session ${sessionId})`;
}

/** The id of the session that a first prompt carries on. */
export function continuedSessionId(firstPrompt = ''): string | undefined {
  return SOURCE.exec(firstPrompt.slice(0, SEARCHED_CHARACTERS))?.[1];
}
