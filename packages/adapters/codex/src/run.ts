import { maybe, maybeText, type Observation, option, type TurnCommand, type TurnRequest } from '@confer/adapter-kit';
import * as z from 'zod';

const lineSchema = z.object({
  type: maybeText,
  thread_id: maybeText,
  error: maybe(z.object({ message: maybeText })),
  item: maybe(z.object({ type: maybeText, text: maybeText })),
});

export function command({ nativeId, model, effort, access, journalFolder }: TurnRequest): TurnCommand {
  // The read-only sandbox cannot be given one writable folder, so a reader gets a profile that says just that.
  const readerProfile = `{":root"="read",":tmpdir"="write",${JSON.stringify(journalFolder)}="write"}`;
  const sandbox =
    access === 'edit'
      ? ['-s', 'workspace-write', '--add-dir', journalFolder]
      : ['-c', 'default_permissions="confer"', '-c', `permissions.confer.filesystem=${readerProfile}`];
  return {
    args: [
      ...['exec', '--json', '--skip-git-repo-check', ...sandbox],
      // A login shell would reset PATH, and lose Confer's commands.
      ...['-c', 'allow_login_shell=false'],
      ...option('-m', model),
      ...option('-c', effort && `model_reasoning_effort=${effort}`),
      ...option('resume', nativeId),
      '-',
    ],
  };
}

export function observe(line: Record<string, unknown>): Observation | undefined {
  const { type, thread_id: nativeId, error, item } = lineSchema.parse(line);
  if (type === 'thread.started') return { nativeId };
  if (type === 'turn.failed') return { error: error?.message };
  return item?.type === 'agent_message' ? { reply: item.text } : undefined;
}
