import { ConferError, type Session, type SessionFilter } from '@confer/protocol';
import { type Flags, type Invocation, required, usageError } from './command.js';

export const latestFlag = {
  latest: { type: 'boolean', about: 'In place of <session>: the latest one here or, with none here, anywhere' },
} as const satisfies Flags;

type Call = Pick<Invocation, 'words' | 'confer' | 'terminal'> & { flags: { latest?: true } };

/** The session that a command's first word, or `--latest`, stands for. */
export async function referenceOf(call: Call, filter: SessionFilter = {}): Promise<string> {
  const [word] = call.words;
  if (!call.flags.latest) return required(word, 'the session');
  if (word !== undefined) throw usageError(`--latest stands for a session, so "${word}" is one too many`);

  const namesPlace = filter.here || filter.project !== undefined;
  const near = await latestSession(call, namesPlace ? filter : { ...filter, here: true });
  const session = near ?? (namesPlace ? undefined : await latestSession(call, filter));
  if (!session)
    throw new ConferError('not_found', 'no session fits --latest', { hint: '`vrefer --list` shows all sessions' });
  if (!near) call.terminal.note(`note: there is no session here, so this is the latest anywhere, from ${session.cwd}`);
  return wholeReference(session);
}

export async function latestSession(
  { confer, terminal }: Pick<Call, 'confer' | 'terminal'>,
  filter: SessionFilter,
): Promise<Session | undefined> {
  const { session, warnings } = await confer.latestSession(filter);
  terminal.warn(warnings);
  return session ?? undefined;
}

/** Unlike a prefix, it stays unique, and is found without a look at the other sessions. */
export function wholeReference({ kind, sessionId, ref }: Session): string {
  const machine = /@\S+$/.exec(ref)?.[0] ?? '';
  return `${kind}:${sessionId}${machine}`;
}
