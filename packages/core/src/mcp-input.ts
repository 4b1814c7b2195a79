import { type AskInput, ConferError, type SpawnInput } from '@confer/protocol';
import type { Context } from './context.js';
import type { OperationName } from './operations.js';

/** Applies the `mcp.*` settings to a checked input. They are read only where they matter, as the file may be broken. */
export function mcpInput(context: Context, name: OperationName, input: unknown): unknown {
  if (name === 'askSession' || name === 'askHistory') return limitAsk(context, input as Timed);
  if (name === 'spawn' || name === 'resumeWorkflow') checkCommands(context, input as Commands);
  return input;
}

type Timed = Pick<AskInput, 'timeout'>;

/** An ask that outlasts the client's patience is paid for, and gives neither an answer nor the transcript. */
function limitAsk({ config }: Context, input: Timed): Timed {
  const longest = config.mcp.askTimeout;
  return { ...input, timeout: Math.min(input.timeout ?? longest, longest) };
}

type Commands = Pick<SpawnInput, 'setup' | 'allow' | 'check'>;

function checkCommands(context: Context, input: Commands): void {
  const given: string[] = [];
  if (input.setup?.length) given.push('setup');
  if (input.allow?.length) given.push('allow');
  // An empty list of checks counts too, as it turns the user's own off.
  if (input.check) given.push('check');
  if (given.length === 0 || context.config.mcp.allowCommands) return;
  const fields = given.join(' and ');
  throw new ConferError('forbidden', `${fields} cannot be set through MCP, as mcp.allowCommands is false`, {
    hint: `leave out ${fields}, or ask the user to run this in a terminal`,
  });
}
