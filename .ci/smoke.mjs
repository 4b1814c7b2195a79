// Uses each part of the built commands once, on the Node that runs this script.
import assert from 'node:assert/strict';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { newBench } from '../bench/harness.mjs';

const bench = newBench();
cpSync(join(import.meta.dirname, '../apps/cli/demo/claude'), join(bench.home, '.claude'), { recursive: true });

async function searchOverMcp(transport) {
  const client = new Client({ name: 'smoke', version: '1' });
  await client.connect(transport);
  const result = await client.callTool({ name: 'sessions_search', arguments: { query: 'token bucket' } });
  await client.close();
  assert.equal(result.structuredContent.hits[0].name, 'Rate limits');
}

assert.match(bench.run('confer', ['--version']), /^\d+\.\d+\.\d+/);
assert.match(bench.run('vrefer', ['--list']), /Rate limits/);
assert.match(bench.run('vrefer', ['rate limits']), /Added; it passes\./);
// A search can also succeed without its SQLite driver, by scanning; a sync cannot.
bench.run('confer', ['sync']);
assert.match(bench.run('vsearch', ['token', 'bucket']), /\[1\] Rate limits/);
assert.deepEqual(bench.json('vflow', ['list']).workflows, []);
assert.equal(bench.json('confer', ['flow', 'run', 'retail_order', '--demo']).passed, true);

const command = { command: process.execPath, args: [join(bench.bin, 'confer'), 'mcp'] };
await searchOverMcp(new StdioClientTransport({ ...command, env: bench.env, cwd: bench.home }));

const { url, token, stop } = await bench.serve();
try {
  const headers = { authorization: `Bearer ${token}` };
  const listed = await fetch(`${url}/v1/listSessions`, { method: 'POST', headers, body: '{}' });
  assert.match(await listed.text(), /Rate limits/);
  assert.match(await (await fetch(url)).text(), /<title>/);
  await searchOverMcp(new StreamableHTTPClientTransport(new URL(`${url}/mcp`), { requestInit: { headers } }));
} finally {
  await stop();
}
console.log(`Node ${process.versions.node}: works`);
