import { callerOf } from '@confer/host';
import { ConferError } from '@confer/protocol';
import { openDirectory, type WorkflowContext } from '../context.js';
import { USER } from './entries.js';
import { sha256 } from './ids.js';
import { findTreeId, loadTree } from './streams.js';

export const SESSION_ID = 'CONFER_SESSION_ID';
// Not named "secret" or "token", since some agents keep such variables from their shell commands.
export const SESSION_PROOF = 'CONFER_SESSION_PROOF';

export interface Caller {
  id: string;
  name: string;
  kind: string;
  /** Set when the command runs inside a launched session, and so possibly inside its sandbox. */
  insideTree?: string;
}

/** Whoever is at the terminal. */
export const PERSON: Caller = { id: USER, name: 'User', kind: 'terminal' };

/** The launched session that this runs in, else `as`, else the agent's own session, else the person. */
export async function identify(context: WorkflowContext, as?: string): Promise<Caller> {
  const { [SESSION_ID]: id, [SESSION_PROOF]: proof = '' } = context.host.env;
  if (id) {
    const treeId = await findTreeId(context, 'session', id);
    const session = treeId ? (await loadTree(context, treeId)).sessions.get(id) : undefined;
    if (session?.proofs.has(sha256(proof))) return { id, name: session.name, kind: session.kind, insideTree: treeId };
    const hint = `unset ${SESSION_ID}; to act for a session from outside it, use --as`;
    throw new ConferError('forbidden', `${SESSION_ID} names ${id}, but ${SESSION_PROOF} does not prove it`, { hint });
  }
  const agent = callerOf(context.adapters, context.host);
  if (as === USER || (!as && !agent?.id)) return PERSON;

  const directory = await openDirectory(context);
  const session = as ? await directory.find(as, { exact: true }) : await directory.byId(agent?.id ?? '');
  // An agent may run a command before it has saved its session.
  return session
    ? { id: session.sessionId, name: session.name, kind: session.kind }
    : { id: agent?.id ?? '', name: agent?.kind ?? '', kind: agent?.kind ?? '' };
}
