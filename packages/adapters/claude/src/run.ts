import {
  listOf,
  maybe,
  maybeFlag,
  maybeText,
  type Observation,
  option,
  type TurnCommand,
  type TurnRequest,
} from '@confer/adapter-kit';
import * as z from 'zod';

const lineSchema = z
  .object({
    type: maybeText,
    session_id: maybeText,
    result: maybeText,
    is_error: maybeFlag,
    errors: listOf(z.string()),
    permission_denials: maybe(
      z.array(z.object({ tool_name: maybeText, tool_input: maybe(z.object({ command: maybeText })) })),
    ),
  })
  .partial();

export function command({ nativeId, model, effort, access, commands, tools = [], readable }: TurnRequest): TurnCommand {
  // Rules rather than --add-dir, which would make those folders editable too.
  const allowed = [
    ...commands.map((start) => `Bash(${start}:*)`),
    ...tools.map((tool) => `mcp__confer__${tool}`),
    ...readable.map((folder) => `Read(/${folder}/**)`),
  ];
  return {
    args: [
      ...['-p', '--output-format', 'stream-json', '--verbose'],
      ...['--permission-mode', access === 'edit' ? 'acceptEdits' : 'dontAsk'],
      ...option('--resume', nativeId),
      ...option('--model', model),
      ...option('--effort', effort),
      ...(access === 'edit' ? [] : ['--disallowedTools', 'Edit,Write,NotebookEdit']),
      ...['--allowedTools', ...allowed],
    ],
  };
}

export function observe(line: Record<string, unknown>): Observation | undefined {
  const {
    type,
    session_id: nativeId,
    result,
    is_error: isError,
    errors = [],
    permission_denials: denials,
  } = lineSchema.parse(line);
  if (type !== 'result') return { nativeId };
  const denial = denials?.at(-1);
  const command = denial?.tool_input?.command;
  const refusal = denial && { denied: command ?? denial.tool_name, isToolDenied: command === undefined };
  return isError ? { error: result ?? errors.join('; '), ...refusal } : { nativeId, reply: result, ...refusal };
}
