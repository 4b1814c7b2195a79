// The manual's nginx set-up, with only its names, ports and paths replaced.
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { request } from 'node:https';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { newCli } from '../../../apps/cli/test/cli.js';
import { startServer } from '../../../apps/cli/test/server.js';
import { newCertificate, programFor, startListening } from '../../../test/infrastructure.js';
import { freePort } from '../../../test/postgres-cluster.mjs';
import { scratchFolder, writeFiles } from '../../../test/scratch.js';
import { CHECKOUT } from '../../../test/workspace.js';

const [, SITE] = /^```nginx\n(.*?)^```/ms.exec(readFileSync(join(CHECKOUT, 'docs/teams.md'), 'utf8'));
const LONG_TEXT = 'a long paste '.repeat(140_000);

async function behindProxy(context, site) {
  const nginx = programFor(context, 'nginx');
  programFor(context, 'openssl');
  const [folder, port, { certificate, key }] = [scratchFolder(), await freePort(), await newCertificate()];
  const url = `https://localhost:${port}`;
  const server = await startServer(newCli(), { args: ['--public-url', url] });
  const own = site
    .replace('listen 443', `listen 127.0.0.1:${port}`)
    .replace('confer.example.com', 'localhost')
    .replaceAll('/etc/ssl/confer', folder)
    .replace('http://127.0.0.1:4747', server.url);
  const temporary = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map((use) => `${use}_temp_path ${use};`);
  writeFiles(folder, {
    'fullchain.pem': certificate,
    'privkey.pem': key,
    'nginx.conf': `daemon off; master_process off; pid pid; events {} http { access_log off; ${temporary.join(' ')} ${own} }`,
  });
  await startListening(port, nginx, ['-e', 'stderr', '-p', folder, '-c', 'nginx.conf']);

  const desk = newCli();
  const { token } = await server.newToken('ann', '--write');
  const env = { NODE_EXTRA_CA_CERTS: join(folder, 'fullchain.pem') };
  /** As a browser on the proxy's address asks. */
  async function ask(path, body) {
    const headers = {
      authorization: `Bearer ${token}`,
      origin: url,
      'content-type': 'application/json',
      accept: 'application/json, text/event-stream',
    };
    const sent = request(url + path, { method: body ? 'POST' : 'GET', headers, ca: certificate }).end(body);
    onTestFinished(() => void sent.destroy());
    const [response] = await once(sent, 'response');
    return response.setEncoding('utf8').on('error', () => undefined);
  }
  return { url, token, desk, ask, run: (...words) => desk.start(words, { env }) };
}

test('passes a login, a large push, a read, events, MCP and the page', async (context) => {
  const { url, token, desk, ask, run } = await behindProxy(context, SITE);
  expect((await desk.run('confer', 'login', url, '--token', token)).stderr).toContain('set NODE_EXTRA_CA_CERTS');
  expect(await run('confer', 'login', url, '--token', token)).toMatchObject({ exitCode: 0, stderr: '' });

  let events = '';
  (await ask('/v1/events')).on('data', (text) => (events += text));
  await expect.poll(() => events, { timeout: 20_000 }).toContain('event: ready');
  desk.session('long-session').talk(LONG_TEXT, 'Seen.');
  expect(await run('confer', 'push', '--project', '/work/shop')).toMatchObject({ exitCode: 0 });
  await expect.poll(() => events, { timeout: 20_000 }).toContain('long-session');

  const textOf = async (...what) => (await (await ask(...what)).toArray()).join('');
  const read = await textOf('/v1/readSession', '{"session": "long-session", "maxTokens": 1000000}');
  expect(JSON.parse(read).messages[0].text).toHaveLength(LONG_TEXT.trim().length);
  const largest = JSON.stringify({ origin: '0'.repeat(16), machine: 'm', changes: [] }).padEnd(32 * 1024 * 1024);
  expect(await textOf('/v1/receivePush', largest)).toBe('{"stored":[]}');
  expect(await textOf('/mcp', '{"jsonrpc": "2.0", "id": 1, "method": "tools/list"}')).toContain('sessions_search');
  expect(await textOf('/')).toContain('<title>');
  expect(JSON.parse(await textOf('/openapi.json')).servers).toEqual([{ url }]);
});

test('without its body limit, the session that does not fit is named with the cause, and others arrive', async (context) => {
  const { url, token, desk, run } = await behindProxy(context, SITE.replace(/client_max_body_size.*/, ''));
  desk.session('long-session').talk(LONG_TEXT);
  desk.session('short-session').talk('A question');
  await run('confer', 'login', url, '--token', token);
  expect(await run('confer', 'push', '--project', '/work/shop')).toMatchObject({
    exitCode: 1,
    stdout: expect.stringContaining('pushed 1 session'),
    stderr: expect.stringMatching(/long-session was not pushed: a proxy in front of .* must allow 32 MiB/),
  });
});
