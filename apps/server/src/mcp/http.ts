// MCP over HTTP. Each POST gets a server of its own, so that any replica can answer it.
//
// Up to protocol 2025-11-25, a client cancels a call with a second POST and leaves the first one open. That POST's
// server knows nothing of the call, so the calls in progress are listed here. The session id that `initialize` gives
// out serves only to find them: nothing is stored under it, and it never expires.
import { randomUUID } from 'node:crypto';
import { type Confer, mayCall, type RemoteCaller } from '@confer/core';
import { createMcpHandler, isInitializeRequest } from '@modelcontextprotocol/server';
import * as z from 'zod';
import { RunningCalls } from './running-calls.js';
import { createMcpServer } from './server.js';
import { toolSets } from './tools.js';

const SESSION_HEADER = 'mcp-session-id';

const cancellationSchema = z.object({
  method: z.literal('notifications/cancelled'),
  params: z.object({ requestId: z.union([z.string(), z.number()]) }),
});

interface Exchange {
  request: Request;
  /** The parsed body of a POST. */
  body: unknown;
  caller: RemoteCaller;
  /** Stands for the caller's token. */
  callerKey: string;
}

export function mcpEndpoint(confer: Confer, version: string): (exchange: Exchange) => Promise<Response> {
  const running = new RunningCalls();
  const handler = createMcpHandler(({ authInfo }) => {
    const exchange = authInfo?.extra?.exchange as Exchange;
    const { request, body, caller } = exchange;
    const server = createMcpServer(confer, {
      version,
      sets: toolSets,
      offers: ({ operation }) => mayCall(caller, operation),
      callOptions: { caller },
      aroundCall(requestId, work) {
        const cancelled = new AbortController();
        function stop(): void {
          cancelled.abort();
          // A cancelled call gets no response. In a batch the other calls still need the stream.
          if (!Array.isArray(body)) void server.close();
        }
        // The SDK misses a connection that was dropped before it began to listen.
        const signal = AbortSignal.any([cancelled.signal, request.signal]);
        return running.run({ ...clientOf(exchange), requestId }, stop, () => work(signal));
      },
    });
    return server;
  });

  return async (exchange) => {
    const { request, body, callerKey } = exchange;
    const authInfo = { token: '', clientId: callerKey, scopes: [], extra: { exchange } };
    const response = await handler.fetch(request, { authInfo, parsedBody: body });
    if (!response.ok) return response;
    for (const message of [body].flat()) {
      const requestId = cancellationSchema.safeParse(message).data?.params.requestId;
      if (requestId !== undefined) running.cancel({ ...clientOf(exchange), requestId });
    }
    if (isInitializeRequest(body)) response.headers.set(SESSION_HEADER, randomUUID());
    return response;
  };
}

function clientOf({ request, callerKey }: Exchange): { callerKey: string; sessionId: string | undefined } {
  return { callerKey, sessionId: request.headers.get(SESSION_HEADER) ?? undefined };
}
