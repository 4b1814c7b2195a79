import { join } from 'node:path';
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { Client as OldClient } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport as OldStdioTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { StreamableHTTPClientTransport as OldHttpTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { onTestFinished } from 'vitest';

const INFO = { name: 'test', version: '1' };
const current = { Stdio: StdioClientTransport, Http: StreamableHTTPClientTransport };

/** The official clients. The first two speak protocol 2025-11-25. */
const SDKS = {
  '1.x': { Stdio: OldStdioTransport, Http: OldHttpTransport, newClient: () => new OldClient(INFO) },
  '2.x': { ...current, newClient: () => new Client(INFO) },
  '2.x on 2026-07-28': {
    ...current,
    newClient: () => new Client(INFO, { versionNegotiation: { mode: { pin: '2026-07-28' } } }),
  },
};
export const sdks = Object.keys(SDKS);

/** Makes `call`, which gives a tool's structured result, and throws its error. */
export function callerOf(client) {
  return async (name, input = {}, options = undefined) => {
    const rest = client instanceof OldClient ? [undefined, options] : [options];
    const { isError, content, structuredContent } = await client.callTool({ name, arguments: input }, ...rest);
    if (!isError) return structuredContent;
    const { error } = JSON.parse(content[0].text);
    throw Object.assign(new Error(`${name}: ${error.message}`), error);
  };
}

/** The client has listed the tools, so it checks each result against its schema. */
async function connect(sdk, transport) {
  const client = SDKS[sdk].newClient();
  await client.connect(transport);
  onTestFinished(() => client.close());
  const { tools } = await client.listTools();
  return { client, tools, call: callerOf(client) };
}

/** An official client on `confer mcp`. */
export async function connectMcp({ bin, home }, { args = [], env = {}, sdk = '2.x' } = {}) {
  const transport = new SDKS[sdk].Stdio({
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
  const connected = await connect(sdk, transport);
  async function kill(signal = 'SIGKILL') {
    const closed = new Promise((resolve) => {
      connected.client.onclose = resolve;
    });
    process.kill(transport.pid, signal);
    await closed;
  }
  return { ...connected, kill };
}

/** An official client on a server's `/mcp`. */
export function connectMcpOverHttp({ url, token }, { sdk = '2.x' } = {}) {
  const requestInit = { headers: { authorization: `Bearer ${token}` } };
  return connect(sdk, new SDKS[sdk].Http(new URL(`${url}/mcp`), { requestInit }));
}
