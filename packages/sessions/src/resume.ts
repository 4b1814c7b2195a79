import { existsSync } from 'node:fs';
import { shellLine, shellSteps } from '@confer/host';
import { ConferError, type ResumeOutput } from '@confer/protocol';
import { isSubagent } from './catalog/entry.js';
import { type Context, withRepair } from './context.js';
import { LocalSessions } from './local/sessions.js';

/** The command that reopens a session in its agent. Nothing is run. */
export async function resumeCommand(context: Context, input: { session: string }): Promise<ResumeOutput> {
  const { session, entry } = await withRepair(context, async () => {
    const local = new LocalSessions(context);
    const session = await local.find(input.session);
    return { session, entry: await local.entry(session) };
  });
  const { kind, cwd, parentSessionId } = session;
  const integrate = context.adapters.find((adapter) => adapter.kind === kind)?.integrate;
  const hint = `to read it: ${shellLine(['vrefer', session.ref])}`;

  if (!entry.original && !entry.kept) throw new ConferError('unreadable', `${kind} has not saved this session yet`);
  if (!entry.original)
    throw new ConferError('unreadable', `${kind} no longer has this session; only Confer's copy is left`, { hint });
  if (!integrate)
    throw new ConferError('unavailable', `the ${kind} adapter does not know how to resume a session`, { hint });
  if (isSubagent(entry)) {
    const parentHint = parentSessionId && `resume its parent: ${shellLine(['confer', 'resume', parentSessionId])}`;
    throw new ConferError('unavailable', 'a sub-agent cannot be reopened by itself', { hint: parentHint ?? hint });
  }
  const argv = await integrate.resumeCommand(entry.original.source);
  const warnings = [
    ...(cwd && !existsSync(cwd) ? [`the session's directory, ${cwd}, does not exist here`] : []),
    ...(entry.facts.archived ? [`the session is archived in ${kind}, which may have to bring it back first`] : []),
  ];
  return { session, argv, command: shellSteps(cwd || undefined, [argv]), warnings };
}
