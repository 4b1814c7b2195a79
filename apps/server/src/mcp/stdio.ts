import type { Readable, Writable } from 'node:stream';
import { setTimeout } from 'node:timers/promises';
import type { Confer } from '@confer/core';
import { StdioServerTransport, serveStdio } from '@modelcontextprotocol/server/stdio';
import { createMcpServer, type McpOptions } from './server.js';

/** How long the calls that are cut off get to end their agents and remove their files. */
const CLEAN_UP_MS = 1500;

/** Serves one client until its input ends, or `signal` is aborted. */
export async function serveMcp(
  confer: Confer,
  {
    input,
    output,
    signal,
    ...options
  }: Pick<McpOptions, 'version' | 'sets'> & { input: Readable; output: Writable; signal: AbortSignal },
): Promise<void> {
  const running = new Set<Promise<unknown>>();
  const aroundCall: McpOptions['aroundCall'] = (_requestId, work) => {
    const call = work().finally(() => running.delete(call));
    running.add(call);
    return call;
  };
  const handle = serveStdio(() => createMcpServer(confer, { ...options, aroundCall }), {
    transport: new StdioServerTransport(input, output),
  });
  await new Promise((resolve) => {
    input.once('end', resolve).once('close', resolve);
    signal.addEventListener('abort', resolve);
  });
  await handle.close();
  await Promise.race([Promise.allSettled(running), setTimeout(CLEAN_UP_MS, undefined, { ref: false })]);
}
