import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { onTestFinished } from 'vitest';

/** Makes `call`, which gives a tool's structured result, and throws its error. */
export function callerOf(client) {
  return async (name, input = {}, options = undefined) => {
    const { isError, structuredContent } = await client.callTool({ name, arguments: input }, options);
    if (isError) throw Object.assign(new Error(`${name}: ${structuredContent.error.message}`), structuredContent.error);
    return structuredContent;
  };
}

/** The official client on `confer mcp`. It has listed the tools, so it checks each result against its schema. */
export async function connectMcp({ bin, home }, { args = [], env = {} } = {}) {
  const transport = new StdioClientTransport({
    command: '/usr/bin/env',
    args: [
      '-i',
      ...Object.entries({ HOME: home, PATH: bin, ...env }).map((pair) => pair.join('=')),
      join(bin, 'confer'),
      'mcp',
      ...args,
    ],
    cwd: home,
  });
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(transport);
  onTestFinished(() => client.close());
  const { tools } = await client.listTools();
  async function kill() {
    const closed = new Promise((resolve) => {
      client.onclose = resolve;
    });
    process.kill(transport.pid, 'SIGKILL');
    await closed;
  }
  return { client, tools, call: callerOf(client), kill };
}
