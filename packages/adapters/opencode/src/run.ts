import {
  maybe,
  maybeText,
  type Observation,
  option,
  plainText,
  type TurnCommand,
  type TurnRequest,
} from '@confer/adapter-kit';
import * as z from 'zod';

/** What a member needs to look at the work. */
const HARMLESS = ['git diff', 'git log', 'git show', 'git status', 'ls'];
const REFUSAL = /rejected permission|specified a rule|unavailable tool/;

const lineSchema = z.object({
  type: maybeText,
  sessionID: maybeText,
  error: z.unknown().optional(),
  part: maybe(
    z.object({
      text: maybeText,
      tool: maybeText,
      state: maybe(z.object({ error: maybeText, input: maybe(z.object({ command: maybeText })) })),
    }),
  ),
});

export function command({ nativeId, model, effort, access, commands, readable }: TurnRequest): TurnCommand {
  const allow = (patterns: string[]): object => Object.fromEntries(patterns.map((pattern) => [pattern, 'allow']));
  const permission = {
    edit: access === 'edit' ? { '*': 'allow', '../*': 'deny' } : 'deny',
    bash: { '*': 'deny', ...allow([...commands, ...HARMLESS].map((start) => `${start} *`)) },
    external_directory: { '*': 'deny', ...allow(readable.map((folder) => `${folder}/*`)) },
  };
  return {
    args: [
      ...['run', '--format', 'json'],
      ...option('--session', nativeId),
      ...option('-m', model),
      ...option('--variant', effort),
    ],
    env: { OPENCODE_PERMISSION: JSON.stringify(permission) },
  };
}

export function observe(line: Record<string, unknown>): Observation {
  const { type, sessionID: nativeId, error, part } = lineSchema.parse(line);
  if (type === 'error') return { nativeId, error: plainText(error) };
  if (type === 'text') return { nativeId, reply: part?.text };
  if (!REFUSAL.test(part?.state?.error ?? '')) return { nativeId };
  const command = part?.state?.input?.command;
  return { nativeId, denied: command ?? part?.tool, isToolDenied: command === undefined };
}
