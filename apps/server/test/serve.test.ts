import { readFileSync } from 'node:fs';
import { request } from 'node:http';
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { expect, onTestFinished, test } from 'vitest';
import { SECRET } from '../../../test/claude-history.js';
import { followNext, startParticipant } from '../../../test/participant.js';
import { filesBelow } from '../../../test/scratch.js';
import { callerOf } from '../../cli/test/mcp-client.js';
import { openEvents, startServer } from '../../cli/test/server.js';

test('every route in the OpenAPI document refuses a missing, wrong or revoked token', async () => {
  const server = await startServer();
  const { id, token: revoked } = await server.newToken('ann', '--write');
  expect((await server.call('viewer', {}, revoked)).user).toBe('ann');
  await server.cli.run('confer', 'token', 'revoke', id);
  const headers = { authorization: `Bearer ${server.token}` };
  const { paths } = await (await fetch(`${server.url}/openapi.json`, { headers })).json();
  const routes = Object.entries(paths).flatMap(([path, methods]) =>
    Object.keys(methods).map((method) => [method, path]),
  );
  expect(routes.length).toBeGreaterThan(25);

  for (const [method, path] of [...routes, ['get', '/openapi.json'], ['post', '/mcp'], ['get', '/v1/none']]) {
    const statusWith = async (token, query = '') => {
      const response = await fetch(server.url + path + query, {
        method,
        headers: token ? { authorization: `Bearer ${token}` } : {},
      });
      await response.body.cancel();
      return response.status;
    };
    const refused = [
      await statusWith('', `?token=${server.token}`),
      await statusWith(`${server.token}x`),
      await statusWith(revoked),
    ];
    expect([path, refused]).toEqual([path, [401, 401, 401]]);
    if (path in paths) expect([200, 400], path).toContain(await statusWith(server.token));
  }
  expect(filesBelow(server.cli.conferHome).filter((file) => readFileSync(file).includes(revoked))).toEqual([]);
  expect((await server.cli.json('confer', 'token', 'list')).tokens).toMatchObject([
    { id, revokedAt: expect.any(String) },
  ]);
});

test("only the start-up token reaches the machine's own history, and nobody its agents or paths", async () => {
  const server = await startServer();
  server.cli.session('own-session-1').talk(`the bucket ${SECRET}`, 'yes');
  server.cli.session('own-session-2').talk('more', 'yes');
  expect(await server.call('listSessions', { limit: 1 })).toMatchObject({
    sessions: { length: 1 },
    total: 2,
    nextOffset: 1,
  });
  expect(await server.call('listSessions', { limit: 1, offset: 1 })).toMatchObject({
    sessions: { length: 1 },
    nextOffset: null,
  });
  expect((await server.call('readSession', { session: 'own-session-1' })).messages[0].text).toBe(
    'the bucket [redacted]',
  );
  expect((await server.call('searchSessions', { query: 'bucket' })).hits).toHaveLength(1);

  const { token } = await server.newToken('ann');
  expect([
    (await server.call('listSessions', {}, token)).total,
    (await server.call('searchSessions', { query: 'bucket' }, token)).searchedSessions,
  ]).toEqual([0, 0]);
  const status = async (...call) => (await server.post(...call)).status;
  for (const operation of ['readSession', 'describeSelf', 'sessionFamily'])
    expect(await status(operation, { session: 'own-session-1' }, token)).toBe(404);
  for (const operation of ['browseWorkflows', 'receivePush', 'createFlowSession'])
    expect(await status(operation, {}, token)).toBe(403);
  for (const operation of ['spawn', 'askSession', 'checkFlows', 'setSetting', 'createToken', 'close'])
    expect((await server.call(operation)).error.code).toBe('version_mismatch');
  expect([
    await status('readSession', { session: 'own-session-1', mask: false }),
    await status('listSessions', { here: true }),
  ]).toEqual([400, 400]);
});

test('checks Host and Origin, and sends a strict policy', async () => {
  const server = await startServer(undefined, { args: ['--allow-host', 'confer.test'] });
  const statusWith = (headers) =>
    new Promise((resolve) =>
      request(server.url, { headers }, (response) => resolve(response.resume().statusCode)).end(),
    );
  const cases = [
    { host: 'evil.test' },
    { origin: 'http://evil.test' },
    { origin: 'null' },
    { origin: 'http://127.0.0.1:1' },
    { origin: server.url },
    { host: 'confer.test:80' },
  ];
  expect(await Promise.all(cases.map(statusWith))).toEqual([403, 403, 403, 403, 200, 200]);
  expect((await fetch(server.url)).headers.get('content-security-policy')).toMatch(
    /^default-src 'none'; script-src 'self'; style-src 'self'/,
  );
  expect(await (await fetch(`${server.url}/healthz`)).json()).toEqual({ status: 'ok' });
});

test('refuses what is too large, too deep or too fast, logs no content, and stops cleanly', async () => {
  const server = await startServer(undefined, { args: ['--rate-limit', '2'] });
  const status = async (body) => (await server.post('searchSessions', body)).status;
  expect([
    await status({ query: 'x'.repeat(5 * 2 ** 20) }),
    await status('['.repeat(1e5) + ']'.repeat(1e5)),
    await status('{zebra'),
  ]).toEqual([413, 413, 400]);
  await fetch(`${server.url}/zebra/${server.token}?zebra`);
  const events = await openEvents(server);
  await events.next();
  const burst = await Promise.all(Array.from({ length: 60 }, () => server.post('viewer')));
  expect(burst.find((response) => response.status === 429).headers.get('retry-after')).toBe('1');
  expect((await server.post('viewer', {}, (await server.newToken('ann')).token)).status).toBe(200);

  const { exitCode, stdout, stderr } = await server.stop('SIGTERM');
  expect([exitCode, stdout.split('\n').length, await events.next()]).toEqual([0, 2, undefined]);
  expect(stderr).toMatch(/POST \/v1\/searchSessions 413 \d+ms operator/);
  expect(stderr).not.toMatch(/zebra|confer_|\n\s+at /);
});

test('the event stream goes on where it broke off, also after a restart', async () => {
  const first = await startServer();
  const [one, two] = [first.cli.session('session-one').talk('a'), first.cli.session('session-two').talk('b')];
  const events = await openEvents(first);
  expect((await events.next()).event).toBe('ready');
  one.add('assistant', 'c');
  const seen = await events.next();
  expect(seen).toMatchObject({ event: 'session', data: '{"id":"session-one"}' });
  await first.stop();

  two.add('assistant', 'd');
  const resumed = await openEvents(await startServer(first.cli), seen.id);
  expect(await resumed.next()).toMatchObject({ event: 'session', data: '{"id":"session-two"}' });
});

test('serves MCP and the flow receiver, and keeps each user to their own flow sessions', async () => {
  const server = await startServer();
  const [{ token }, other] = [await server.newToken('ann', '--write'), await server.newToken('bo', '--write')];
  const client = new Client({ name: 'test', version: '1' });
  const requestInit = { headers: { authorization: `Bearer ${token}` } };
  await client.connect(new StreamableHTTPClientTransport(new URL(`${server.url}/mcp`), { requestInit }));
  onTestFinished(() => client.close());
  const names = (await client.listTools()).tools.map(({ name }) => name);
  expect(names.filter((name) => /ask|workflow|receiver|search/.test(name))).toEqual(['sessions_search']);

  const [call, participant] = [callerOf(client), await startParticipant('retail_order', 'BAP')];
  const { session_id, callback_url } = (await call('session_create', participant.session)).session;
  const run = { session_id, flow_id: 'retail_order' };
  await call('flow_start', run);
  participant.callbackUrl = callback_url;
  void participant.open();
  expect((await followNext(call, run)).passed).toBe(true);
  expect((await server.post('flowStatus', run, other.token)).status).toBe(404);
  expect((await server.call('watchChanges', { after: '0.0.0.0' }, other.token)).changes).toEqual([]);
  expect((await server.call('watchChanges', { after: '0.0.0.0' }, token)).changes).toEqual([
    { type: 'flow', id: session_id },
  ]);
  expect([
    (await server.call('listFlowRuns', {}, other.token)).runs.length,
    (await server.call('listFlowRuns')).runs.length,
  ]).toEqual([0, 1]);
});
