import type { Readable, Writable } from 'node:stream';
import type { Confer } from '@confer/core';
import { StdioServerTransport, serveStdio } from '@modelcontextprotocol/server/stdio';
import { createMcpServer, type McpOptions } from './server.js';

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
  const handle = serveStdio(() => createMcpServer(confer, options), {
    transport: new StdioServerTransport(input, output),
  });
  await new Promise((resolve) => {
    input.once('end', resolve).once('close', resolve);
    signal.addEventListener('abort', resolve);
  });
  await handle.close();
}
