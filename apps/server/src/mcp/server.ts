import type { CallOptions, Confer } from '@confer/core';
import { schemas } from '@confer/core/schemas';
import { ConferError, jsonSchemaOf } from '@confer/protocol';
import type { JsonObject } from '@confer/protocol/internal';
import {
  type CallToolResult,
  McpServer,
  type ServerContext,
  type StandardSchemaWithJSON,
} from '@modelcontextprotocol/server';
import type * as z from 'zod';
import { fit } from './fit.js';
import { type Tool, type ToolSet, tools } from './tools.js';

const PROGRESS_INTERVAL_MS = 5000;
const CLIPPED = { type: 'string', description: 'What was cut to fit, and how to get it' };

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
}

type Method = (input: unknown, options: CallOptions) => Promise<JsonObject>;
type Config = Parameters<McpServer['registerTool']>[1];

const configs = new Map<Tool, ReturnType<typeof configOf>>();

export function createMcpServer(
  confer: Confer,
  { version, sets, offers = () => true, callOptions }: McpOptions,
): McpServer {
  const server = new McpServer(
    { name: 'confer', version },
    { instructions: `Confer can ${sets.map((set) => PURPOSES[set]).join('; ')}.` },
  );
  for (const [name, tool] of sets.flatMap((set) => Object.entries(tools[set])).filter(([, tool]) => offers(tool))) {
    const config = configs.get(tool) ?? configOf(tool);
    configs.set(tool, config);
    server.registerTool(name, config, (input, context) =>
      withProgress(context, () => call(confer, tool, input, { ...callOptions, signal: context.mcpReq.signal })),
    );
  }
  return server;
}

async function call(confer: Confer, tool: Tool, input: JsonObject, options: CallOptions): Promise<CallToolResult> {
  const answer = (value: JsonObject): CallToolResult => {
    // Some agents show a model only the text, so it holds everything.
    const text = JSON.stringify(value);
    return { content: [{ type: 'text', text }], structuredContent: JSON.parse(text) };
  };
  try {
    const withheld = tool.withheld?.find((field) => field in input);
    if (withheld) throw new ConferError('validation_error', `${withheld} cannot be set through MCP`);
    const result = await (confer[tool.operation] as Method)({ ...tool.defaults, ...input }, options);
    return answer(tool.forTheRest ? fit(result, tool.forTheRest, tool.keepsNewest) : result);
  } catch (thrown) {
    const error = ConferError.from(thrown).toJSON();
    return { ...answer(fit({ error }, 'Give a longer reference.')), isError: true };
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

function configOf({
  operation,
  description,
  effect,
  reachesOut = false,
  idempotent = false,
  withheld = [],
  forTheRest,
}: Tool) {
  const { input, output } = schemas[operation] as { input: z.ZodType; output: z.ZodType };
  const [takes, gives] = [jsonSchemaOf(input), jsonSchemaOf(output)];
  for (const field of withheld) delete (takes.properties as JsonObject)[field];
  if (forTheRest) (gives.properties as JsonObject).clipped = CLIPPED;
  const annotations: Config['annotations'] = {
    readOnlyHint: effect === 'reads',
    destructiveHint: effect === 'changes',
    idempotentHint: idempotent || effect === 'reads',
    openWorldHint: reachesOut,
  };
  return { description, annotations, inputSchema: advertised(takes), outputSchema: advertised(gives) };
}

/** The operation checks its own input, so that a fault has the same code here as everywhere. */
function advertised(json: JsonObject): StandardSchemaWithJSON<JsonObject, JsonObject> {
  const jsonSchema = { input: () => json, output: () => json };
  return {
    '~standard': { version: 1, vendor: 'confer', validate: (value) => ({ value: value as JsonObject }), jsonSchema },
  };
}
