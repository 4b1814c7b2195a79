import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { maybe, maybeText, type Observation, option, type TurnCommand, type TurnRequest } from '@confer/adapter-kit';
import * as z from 'zod';
import { homeOf, PASSED_ON } from './home.js';

const lineSchema = z.object({
  type: maybeText,
  thread_id: maybeText,
  error: maybe(z.object({ message: maybeText })),
  item: maybe(z.object({ type: maybeText, text: maybeText })),
});

export async function command(request: TurnRequest): Promise<TurnCommand> {
  const { nativeId, model, effort, access, journalFolder } = request;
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
      ...(await approveTools(request)),
      ...option('-m', model),
      ...option('-c', effort && `model_reasoning_effort=${effort}`),
      ...option('resume', nativeId),
      '-',
    ],
  };
}

/** `codex exec` cannot ask, so it refuses a tool that is not approved. Settings for an unknown server would stop it. */
async function approveTools({ host, tools = [] }: TurnRequest): Promise<string[]> {
  const config = await readFile(join(homeOf(host), 'config.toml'), 'utf8').catch(() => '');
  if (!/^\s*\[mcp_servers\.confer\]/m.test(config)) return [];
  // Without the member's own variables, the server would take it for the user.
  const settings = [
    `env_vars=${JSON.stringify(PASSED_ON)}`,
    ...tools.map((tool) => `tools.${tool}.approval_mode="approve"`),
  ];
  return settings.flatMap((setting) => ['-c', `mcp_servers.confer.${setting}`]);
}

export function observe(line: Record<string, unknown>): Observation | undefined {
  const { type, thread_id: nativeId, error, item } = lineSchema.parse(line);
  if (type === 'thread.started') return { nativeId };
  if (type === 'turn.failed') return { error: error?.message };
  return item?.type === 'agent_message' ? { reply: item.text } : undefined;
}
