import { messageOf } from '@confer/host';
import { ConferError } from '@confer/protocol';
import type { AskContext } from './context.js';
import { askFailed } from './failure.js';

interface FailedAsk {
  error: unknown;
  /** What went wrong on the way, such as an agent that was passed over. */
  notes: Iterable<string>;
  fallback: boolean;
  /** The MCP tool that does the same. */
  tool: string;
}

/** The reason to give along with the fallback. It throws where the caller wants none, or has given up. */
export function explainFallback(context: AskContext, { error, notes, fallback, tool }: FailedAsk): string {
  context.signal?.throwIfAborted();
  const hint = hintFor(context, error, tool);
  if (!fallback) throw askFailed([...notes, messageOf(error)].join('; '), hint);
  return [messageOf(error), hint].filter(Boolean).join('; ');
}

/** The way out of a failed ask. No agent can reach its model from a sandbox, so there other advice is of no use. */
function hintFor({ adapters, host, via }: AskContext, error: unknown, tool: string): string | undefined {
  const inside = adapters.find(({ integrate }) => integrate?.sandboxVariable && host.env[integrate.sandboxVariable]);
  if (!inside || via === 'mcp') return ConferError.is(error) ? error.hint : undefined;
  return `${inside.kind}'s sandbox has no network: use the MCP tool ${tool}, which \`confer setup\` adds`;
}
