import type { CallOptions, Confer } from '@confer/core';
import { ConferError } from '@confer/protocol';
import type { Handler } from 'hono';
import { mcpEndpoint } from '../mcp/http.js';
import { type ToolCall, tools } from '../mcp/tools.js';
import type { Runner } from '../workers/runner.js';
import { bodyOf, parseBody } from './body.js';
import { isServerFault } from './errors.js';
import type { Env } from './guards.js';
import type { OnError } from './log.js';

/** A batch counts as one request against the rate limit. */
const MAX_BATCH = 100;

export function mcpRoute(runner: Runner, version: string, onError: OnError): Handler<Env> {
  const answer = mcpEndpoint(throughRunner(runner, onError), version);
  return async ({ req: { raw: request }, var: { caller, callerKey, memory } }) => {
    const body = request.method === 'POST' ? parseBody(await bodyOf(request, 'mcp', memory), 'mcp', memory) : undefined;
    if (Array.isArray(body) && body.length > MAX_BATCH)
      throw new ConferError('limit', `a batch may hold at most ${MAX_BATCH} messages`);
    return answer({ request, body, caller, callerKey });
  };
}

/** The same Confer, with its tools' operations run as the HTTP routes' are, and the server's own faults logged. */
function throughRunner(runner: Runner, onError: OnError): Confer {
  const methodOf = (tool: ToolCall) => async (input: unknown, call: Required<CallOptions>) => {
    try {
      return await runner.runTool(tool, input, call);
    } catch (error) {
      if (!call.signal.aborted && isServerFault(ConferError.from(error))) onError(error, `/mcp ${tool.operation}`);
      throw error;
    }
  };
  // A resource also reads whole payloads, which no tool does.
  const all: ToolCall[] = [
    ...Object.values(tools).flatMap((set) => Object.values(set)),
    { operation: 'wholeFlowPayload' },
  ];
  return { ...runner.confer, ...Object.fromEntries(all.map((tool) => [tool.operation, methodOf(tool)])) };
}
