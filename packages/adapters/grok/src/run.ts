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

const REFUSAL = /denied by permission|permission (policy|denied by)|user (cancelled|rejected)/i;

const lineSchema = z.object({
  type: maybeText,
  data: maybeText,
  message: maybeText,
  status: maybeText,
  stopReason: maybeText,
  content: z.unknown().optional(),
  rawInput: maybe(z.object({ command: maybeText })),
});

export function command({
  nativeId,
  newId,
  model,
  effort,
  access,
  commands,
  cwd,
  promptFile,
}: TurnRequest): TurnCommand {
  const editing = access === 'edit' ? ['--allow', `Edit(${cwd}/**)`] : ['--deny', 'Edit'];
  return {
    args: [
      ...[
        '--prompt-file',
        promptFile,
        '--verbatim',
        '--output-format',
        'streaming-json',
        '--permission-mode',
        'dontAsk',
      ],
      ...[...editing, ...commands.flatMap((start) => ['--allow', `Bash(${start}:*)`])],
      ...(nativeId ? ['--resume', nativeId] : ['--session-id', newId]),
      ...option('-m', model),
      ...option('--effort', effort),
    ],
    nativeId: nativeId ?? newId,
  };
}

export function observe(line: Record<string, unknown>): Observation | undefined {
  const { type, data, message, status, content } = lineSchema.parse(line);
  if (type === 'text') return { more: data };
  if (type === 'error') return { error: message };
  // What it says before a tool call is not its reply.
  if (type === 'tool_call') return { reply: '' };
  const result = status === 'failed' ? plainText(content).replace(/^[\s\S]*?^text: /m, '') : '';
  return REFUSAL.test(result) ? { denied: result.split('\n')[0] } : undefined;
}
