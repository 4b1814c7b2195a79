// What one caller can do to a server in a small container. Each test ends by showing that the server still works.
import { once } from 'node:events';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { startParticipant } from '../../../test/participant.js';
import { childrenOf } from '../../../test/programs.js';
import { startServer } from '../../cli/test/server.js';
import { eventually, isAlive } from '../../cli/test/team.js';

const MIB = 2 ** 20;
const ORIGIN = '0123456789abcdef';
const RECEIVER = '/retail/1.1.0/buyer/on_search';
/** With the sentence below, it backtracks until it is stopped. */
const ENDLESS = { query: '(\\w+\\s?)+$', regex: true };
const SENTENCE = 'Could you please have another look at why the checkout total is wrong today?';

const startSmall = (...args) => startServer(undefined, { args, env: { NODE_OPTIONS: '--max-old-space-size=256' } });
const listOf = (item, length) => `[${Array(length).fill(item).join()}]`;
const nested = (depth) => '['.repeat(depth) + ']'.repeat(depth);

async function verdictOf(responding) {
  const response = await responding;
  const text = await response.text();
  return response.ok ? '200' : `${response.status} ${JSON.parse(text).error.code}`;
}

async function expectWorking(server) {
  expect(await (await fetch(`${server.url}/healthz`)).json()).toEqual({ status: 'ok' });
  expect(await verdictOf(server.post('listSessions'))).toBe('200');
}

function postMcp({ url, token }, body) {
  const accept = 'application/json, text/event-stream';
  const headers = { authorization: `Bearer ${token}`, accept, 'content-type': 'application/json' };
  return fetch(`${url}/mcp`, { method: 'POST', headers, body });
}

const toolCall = (name, input) =>
  `{"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": "${name}", "arguments": ${input}}}`;

function pushOf(id, messages, from = 0) {
  const marks = { base: from > 0 ? `at-${from}` : null, digest: `at-${from + messages.length}`, priorDigest: '' };
  const change = { kind: 'claude', id, name: id, isTitled: false, archived: false, revision: 'r', ...marks };
  return { origin: ORIGIN, machine: 'laptop', changes: [{ ...change, from, messages }] };
}

const messageOf = (text) => ({ role: 'user', text, timestamp: null, tools: [], paths: [] });

test('refuses a caller without the right before its body has come', async () => {
  const server = await startSmall();
  const reader = { authorization: `Bearer ${(await server.newToken('ann')).token}` };
  async function statusOfUnfinished(path, headers = {}) {
    const sending = request(server.url + path, { method: 'POST', headers: { 'content-length': 1000, ...headers } });
    sending.write('{');
    const [response] = await once(sending, 'response');
    sending.on('error', () => undefined).destroy();
    return response.statusCode;
  }
  expect(await statusOfUnfinished('/v1/receivePush')).toBe(401);
  expect(await statusOfUnfinished('/mcp')).toBe(401);
  expect(await statusOfUnfinished('/v1/receivePush', reader)).toBe(403);
  expect(await statusOfUnfinished('/forms/retail/address/submit?session_id=none&transaction_id=none')).toBe(404);
  expect(await statusOfUnfinished('/v1/listSessions', { ...reader, 'content-length': 5 * MIB })).toBe(413);
});

test('refuses deep, crowded and invalid bodies briefly, on routes and through MCP', async () => {
  const server = await startSmall();
  const keys = Array.from({ length: 300_000 }, (_, at) => `"k${at}":0`);
  for (const [body, verdict] of [
    [nested(2_000_000), '413 limit'],
    [`{"agent": ${listOf(0, 1_900_000)}}`, '413 limit'],
    [`{"agent": ${listOf(0, 490_000)}}`, '400 validation_error'],
    [`{"agent": ${listOf('{}', 490_000)}}`, '400 validation_error'],
    [`{${keys.join()}}`, '400 validation_error'],
    ['{"since": "999999y"}', '400 validation_error'],
    [`{"since": "${'9'.repeat(MIB)}"}`, '400 validation_error'],
  ]) {
    // The first runs in a worker, and the second in the server's own process.
    for (const operation of ['listSessions', 'listFlowRuns']) {
      const response = await server.post(operation, body);
      const text = await response.text();
      expect(`${response.status} ${JSON.parse(text).error.code}`).toBe(verdict);
      expect(text.length).toBeLessThan(5000);
    }
    const answer = await (await postMcp(server, toolCall('sessions_list', body))).text();
    expect(answer).toContain(verdict.split(' ')[1]);
    expect(answer.length).toBeLessThan(10_000);
  }
  expect(await verdictOf(postMcp(server, listOf(toolCall('sessions_list', '{}'), 101)))).toBe('413 limit');
  expect(await verdictOf(server.post('listSessions', { since: '9999y', until: '9999-12-31' }))).toBe('200');
  await expectWorking(server);
});

test('takes the largest pushes, refuses invalid ones, and reads them back to several callers at once', async () => {
  const server = await startSmall();
  const { token } = await server.newToken('ann', '--write');
  const push = (body) => verdictOf(server.post('receivePush', body, token));
  const withMessages = (list) => JSON.stringify(pushOf('invalid', [])).replace('"messages":[]', `"messages":${list}`);
  expect(await push(withMessages(listOf('{}', 10_000_000)))).toBe('413 limit');
  expect(await push(withMessages(listOf('{}', 1_990_000)))).toBe('400 validation_error');
  expect(await push(pushOf('invalid', [{ ...messageOf(''), paths: Array(1_900_000).fill(0) }]))).toBe(
    '400 validation_error',
  );

  const messages = Array.from({ length: 20_000 }, (_, at) => messageOf(`${at} ${SENTENCE.repeat(20)}`));
  expect(await push(pushOf('a-long-session', messages))).toBe('200');
  const read = () => server.call('readSession', { session: 'a-long-session', maxTokens: 4_000_000 }, token);
  for (const result of await Promise.all([read(), read(), read()]))
    expect(result.messages?.length, JSON.stringify(result.error)).toBeGreaterThan(5000);
  await expectWorking(server);
}, 180_000);

test('the receiver outlives crowded payloads, many at once, and still takes a large catalog', async () => {
  const server = await startSmall();
  const post = (body) => verdictOf(fetch(server.url + RECEIVER, { method: 'POST', body }));
  expect(await post(nested(8_000_000))).toBe('400 MALFORMED_CONTEXT');
  expect(await post(listOf('{}', 5_000_000))).toBe('413 PAYLOAD_TOO_LARGE');
  const crowded = listOf('{}', 1_990_000).padEnd(15 * MIB);
  // A refusal can close the connection while the rest is still being sent.
  const verdicts = await Promise.all(Array.from({ length: 12 }, () => post(crowded).catch(() => '503 RECEIVER_BUSY')));
  expect(new Set(verdicts)).toEqual(new Set(['400 MALFORMED_CONTEXT', '503 RECEIVER_BUSY']));

  const participant = await startParticipant('retail_order', 'BPP', { isSilent: true });
  const { session } = await server.call('createFlowSession', { ...participant.session, auto_advance: false });
  const run = { session_id: session.session_id, flow_id: 'retail_order' };
  participant.callbackUrl = session.callback_url;
  await server.call('startFlow', run);
  await server.call('proceedFlow', run);
  const [{ transaction, id }] = participant.received;
  const reply = participant.payload('on_search', transaction, id);
  const withProviders = (list) => JSON.stringify(reply).replace('[{"id":"p","items":[]}]', list);
  const invalid = await participant.post('on_search', withProviders(listOf('{}', 1_990_000)));
  expect(invalid.body.error.code).toBe('VALIDATION_ERROR');

  const item = (at) => ({ id: `i${at}`, price: { currency: 'INR', value: '170' }, tags: [{ code: 'a', value: 'b' }] });
  const items = Array.from({ length: 170_000 }, (_, at) => item(at));
  const catalog = await participant.post('on_search', withProviders(JSON.stringify([{ id: 'p', items }])));
  expect(catalog.body).toEqual({ message: { ack: { status: 'ACK' } } });
  await expectWorking(server);
}, 180_000);

test("others are served while one user's patterns run, also those sent through MCP", async () => {
  const server = await startSmall('--workers', '2');
  const [ann, bo] = [await server.newToken('ann', '--write'), await server.newToken('bo')];
  await server.post('receivePush', pushOf('checkout', [messageOf(SENTENCE)]), ann.token);
  const requests = [
    postMcp({ ...server, token: ann.token }, toolCall('sessions_search', JSON.stringify(ENDLESS))),
    server.post('searchSessions', ENDLESS, ann.token),
    server.post('searchSessions', ENDLESS, ann.token),
  ];
  let ended = 0;
  const answers = requests.map(async (responding) => (await responding).text().finally(() => ended++));
  expect((await server.call('searchSessions', { query: 'total' }, bo.token)).hits).toHaveLength(1);
  expect((await fetch(`${server.url}/healthz`)).status).toBe(200);
  expect(ended).toBeLessThan(2);
  for (const answer of await Promise.all(answers)) expect(answer).toContain('passed its time limit');
  await expectWorking(server);
});

test('the time limit ends a worker in the middle of a pattern', async () => {
  const server = await startSmall('--time-limit', '1');
  server.cli.session('checkout').talk(SENTENCE);
  const response = await server.post('searchSessions', ENDLESS);
  expect([response.status, (await response.json()).error.message]).toEqual([504, 'searchSessions took over 1 s']);
  expect(await verdictOf(server.post('viewer'))).toBe('200');
});

test('a worker that dies costs one request, which is logged, and none outlives the server', async () => {
  const server = await startSmall();
  server.cli.session('checkout').talk(SENTENCE);
  const searching = verdictOf(server.post('searchSessions', ENDLESS));
  await eventually(() => expect(childrenOf(server.pid)).toHaveLength(1));
  process.kill(childrenOf(server.pid)[0], 'SIGKILL');
  expect(await searching).toBe('500 internal_error');
  await expectWorking(server);

  const [worker] = childrenOf(server.pid);
  const { stderr } = await server.stop();
  expect(stderr).toContain('ERROR /v1/searchSessions internal_error: the worker for this request ended: SIGKILL');
  await eventually(() => expect(isAlive(worker)).toBe(false));
});

test('the receiver logs why it failed, and does not tell the caller', async () => {
  const server = await startSmall();
  const participant = await startParticipant('retail_order', 'BPP');
  const settings = join(server.cli.conferHome, 'config.json');
  mkdirSync(server.cli.conferHome, { recursive: true });
  writeFileSync(settings, '{"flows": ');
  const body = JSON.stringify(participant.payload('on_search', 'unknown'));
  const response = await fetch(server.url + RECEIVER, { method: 'POST', body });
  expect(response.status).toBe(500);
  expect(await response.text()).not.toContain('config.json');
  rmSync(settings);
  await expectWorking(server);
  expect((await server.stop('SIGTERM')).stderr).toMatch(/ERROR the receiver invalid_config: .*config\.json/);
});
