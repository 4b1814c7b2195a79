import type { CallOptions, Confer } from '@confer/core';
import type { JsonObject } from '@confer/host';
import { ConferError } from '@confer/protocol';
import { type CallToolResult, McpServer, type ServerContext } from '@modelcontextprotocol/server';
import { describeTool } from './describe.js';
import { fit } from './fit.js';
import { addFlowPrompts } from './prompts.js';
import { addFlowResources } from './resources.js';
import type { Tool } from './tools/tool.js';
import { type ToolSet, tools } from './tools.js';

const PROGRESS_INTERVAL_MS = 5000;

/** Agents that list tools only on demand show a model no more than this. */
const PURPOSES: Record<ToolSet, string> = {
  sessions: 'search and read the saved conversations of any coding agent',
  workflows: 'hand work to other agents',
  flows: 'test a two-party protocol such as Beckn',
};

export interface McpOptions {
  version: string;
  sets: readonly ToolSet[];
  /** Leaves tools out, as those that act on this machine. */
  offers?(tool: Tool): boolean;
  callOptions?: CallOptions;
  /** Lets a transport keep track of each call, and give it one more signal to stop on. */
  aroundCall<T>(requestId: string | number, work: (signal?: AbortSignal) => Promise<T>): Promise<T>;
}

type Method = (input: unknown, options: CallOptions) => Promise<JsonObject>;

export function createMcpServer(
  confer: Confer,
  { version, sets, offers = () => true, callOptions, aroundCall }: McpOptions,
): McpServer {
  const server = new McpServer(
    { name: 'confer', version },
    { instructions: `Confer can ${sets.map((set) => PURPOSES[set]).join('; ')}.` },
  );
  const offered = sets.flatMap((set) => Object.entries(tools[set])).filter(([, tool]) => offers(tool));
  for (const [name, tool] of offered) {
    server.registerTool(name, describeTool(tool), (input, context) =>
      aroundCall(context.mcpReq.id, (stopped) => {
        const signal = stopped ? AbortSignal.any([context.mcpReq.signal, stopped]) : context.mcpReq.signal;
        return withProgress(context, () => call(confer, tool, input, { ...callOptions, via: 'mcp', signal }));
      }),
    );
  }
  const offersTool = (name: string): boolean => offered.some(([own]) => own === name);
  if (offersTool('flow_get_status')) addFlowResources(server, confer, { ...callOptions, via: 'mcp' });
  if (offersTool('flow_proceed')) addFlowPrompts(server);
  return server;
}

async function call(confer: Confer, tool: Tool, input: JsonObject, options: CallOptions): Promise<CallToolResult> {
  try {
    options.signal?.throwIfAborted();
    const withheld = tool.withheld?.find((field) => field in input);
    if (withheld) throw new ConferError('validation_error', `${withheld} cannot be set through MCP`);
    const whole = await (confer[tool.operation] as Method)({ ...tool.defaults, ...input }, options);
    const result = tool.trim?.(whole, input) ?? whole;
    // Some agents show a model only the text, so it holds everything.
    const text = JSON.stringify(tool.forTheRest ? fit(result, tool.forTheRest, tool.keepsNewest) : result);
    return { content: [{ type: 'text', text }], structuredContent: JSON.parse(text) };
  } catch (thrown) {
    const error = ConferError.from(thrown).toJSON();
    const text = JSON.stringify(fit({ error }, 'Give a longer reference.'));
    // Text only: the 1.x SDK checks any structured content against the output schema, and throws the error away.
    return { content: [{ type: 'text', text }], isError: true };
  }
}

async function withProgress<T>({ mcpReq }: ServerContext, work: () => Promise<T>): Promise<T> {
  const progressToken = mcpReq._meta?.progressToken;
  if (progressToken === undefined) return work();
  let progress = 0;
  const tell = (): unknown =>
    mcpReq
      .notify({ method: 'notifications/progress', params: { progressToken, progress: ++progress } })
      .catch(() => undefined);
  const timer = setInterval(tell, PROGRESS_INTERVAL_MS);
  return work().finally(() => clearInterval(timer));
}
