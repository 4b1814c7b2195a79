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
  toolCallId: maybeText,
  toolName: maybeText,
  content: z.unknown().optional(),
  rawInput: maybe(z.object({ command: maybeText })),
});

export function command(request: TurnRequest): TurnCommand {
  const { nativeId, newId, model, effort, access, commands, tools = [], cwd, promptFile } = request;
  const editing = access === 'edit' ? ['--allow', `Edit(${cwd}/**)`] : ['--deny', 'Edit'];
  return {
    args: [
      ...['--prompt-file', promptFile, '--verbatim', '--output-format', 'streaming-json'],
      ...['--permission-mode', 'dontAsk', ...editing],
      ...commands.flatMap((start) => ['--allow', `Bash(${start}:*)`]),
      ...tools.flatMap((tool) => ['--allow', `MCPTool(confer__${tool})`]),
      ...(nativeId ? ['--resume', nativeId] : ['--session-id', newId]),
      ...option('-m', model),
      ...option('--effort', effort),
    ],
    nativeId: nativeId ?? newId,
  };
}

/** A refusal names only its call's id, so each call is remembered until it has ended. */
const openCalls = new Map<string | undefined, { command?: string; toolName?: string }>();

export function observe(line: Record<string, unknown>): Observation | undefined {
  const { type, data, message, status, content, toolCallId, toolName, rawInput } = lineSchema.parse(line);
  if (type === 'text') return { more: data };
  if (type === 'error') return { error: message };
  if (type === 'tool_call') {
    openCalls.set(toolCallId, { command: rawInput?.command, toolName });
    // What it says before a tool call is not its reply.
    return { reply: '' };
  }
  if (status !== 'failed' && status !== 'completed') return undefined;
  const call = openCalls.get(toolCallId);
  openCalls.delete(toolCallId);
  const result = status === 'failed' ? plainText(content).replace(/^[\s\S]*?^text: /m, '') : '';
  if (!REFUSAL.test(result)) return undefined;
  return {
    denied: call?.command ?? call?.toolName ?? result.split('\n')[0],
    isToolDenied: call?.command === undefined,
  };
}
