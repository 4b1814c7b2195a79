import { setTimeout } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { startParticipant } from '../../../test/participant.js';
import { connectMcp, connectMcpOverHttp, sdks } from '../../cli/test/mcp-client.js';
import { startServer } from '../../cli/test/server.js';

/** Lets a request arrive, or a wait that is wrongly still running take an event. Neither shows from outside. */
const settle = () => setTimeout(1200);

/** A flow session whose next event a test can cause, without taking it. */
async function openFlow(server) {
  const participant = await startParticipant('retail_order', 'BAP');
  const { session } = await server.call('createFlowSession', { ...participant.session, auto_advance: false });
  const { session_id } = session;
  participant.callbackUrl = session.callback_url;
  await server.call('startFlow', { session_id, flow_id: 'retail_order' });
  const read = () => server.call('flowEvents', { session_id });
  async function expectNoWaitTakesAnEvent() {
    const before = await read();
    await participant.open();
    await settle();
    const after = await read();
    expect(after.events.length).toBeGreaterThan(before.events.length);
    expect(after.delivered_through).toBe(before.delivered_through);
  }
  return { session_id, causeEvent: participant.open, expectNoWaitTakesAnEvent };
}

const transports = {
  stdio: (server, sdk) => connectMcp(server.cli, { sdk }),
  HTTP: (server, sdk) => connectMcpOverHttp(server, { sdk }),
};

describe.each(Object.keys(transports))('over %s', (transport) => {
  test.each(sdks)('a flow_await that the %s client cancels takes no events', async (sdk) => {
    const server = await startServer();
    const flow = await openFlow(server);
    const { call, client } = await transports[transport](server, sdk);
    const errors = [];
    client.onerror = (error) => errors.push(error);
    await expect(call('flow_await', { session_id: flow.session_id }, { timeout: 1000 })).rejects.toThrow(/timed out/i);
    await settle();
    await flow.expectNoWaitTakesAnEvent();
    expect((await call('flow_await', { session_id: flow.session_id })).events.events.length).toBeGreaterThan(0);
    expect(errors).toEqual([]);
  });
});

describe('on protocol 2025-11-25 over HTTP', () => {
  async function begin() {
    const server = await startServer();
    const flow = await openFlow(server);
    const post = (message, { token = server.token, session, signal } = {}) =>
      fetch(`${server.url}/mcp`, {
        method: 'POST',
        signal,
        body: JSON.stringify(message),
        headers: {
          authorization: `Bearer ${token}`,
          accept: 'application/json, text/event-stream',
          'content-type': 'application/json',
          'mcp-protocol-version': '2025-11-25',
          ...(session && { 'mcp-session-id': session }),
        },
      });
    const params = { name: 'flow_await', arguments: { session_id: flow.session_id } };
    const waiting = (id) => ({ jsonrpc: '2.0', id, method: 'tools/call', params });
    const cancel = (requestId, from) =>
      post({ jsonrpc: '2.0', method: 'notifications/cancelled', params: { requestId } }, from);
    return { server, flow, post, waiting, cancel };
  }

  test('a client with no session id can cancel, and its stream ends without a response', async () => {
    const { flow, post, waiting, cancel } = await begin();
    const response = await post(waiting(0));
    await settle();
    expect((await cancel(0)).status).toBe(202);
    expect(await response.text()).not.toContain('data:');
    await flow.expectNoWaitTakesAnEvent();
  });

  test('a dropped connection takes no events', async () => {
    const { flow, post, waiting } = await begin();
    const connection = new AbortController();
    await post(waiting(1), { signal: connection.signal });
    connection.abort();
    await settle();
    await flow.expectNoWaitTakesAnEvent();
  });

  test('a cancellation that overtakes its call still stops it', async () => {
    const { flow, post, waiting, cancel } = await begin();
    await cancel(1, { session: 'one' });
    expect(await (await post(waiting(1), { session: 'one' })).text()).not.toContain('data:');
    await flow.expectNoWaitTakesAnEvent();
  });

  test('only the same token, session and request id cancel a call', async () => {
    const { server, flow, post, waiting, cancel } = await begin();
    const { token } = await server.newToken('bo', '--write');
    const response = await post(waiting(1), { session: 'one' });
    await cancel(1, { session: 'one', token });
    await cancel(1, { session: 'two' });
    await cancel(1);
    await cancel('1', { session: 'one' });
    await flow.causeEvent();
    expect(await response.text()).toContain('"timed_out":false');
  });

  test('the other calls of a batch go on', async () => {
    const { flow, post, waiting, cancel } = await begin();
    const response = await post([waiting(1), waiting(2)], { session: 'one' });
    await cancel(1, { session: 'one' });
    await flow.causeEvent();
    const answers = (await response.text()).match(/(?<=^data: ).*/gm).map((line) => JSON.parse(line));
    expect(answers.find(({ id }) => id === 2).result.structuredContent.events.events.length).toBeGreaterThan(0);
  });

  test('two clients that share a token and a request id are told apart', async () => {
    const { server, flow } = await begin();
    const [one, two] = await Promise.all([1, 2].map(() => connectMcpOverHttp(server, { sdk: '1.x' })));
    const input = { session_id: flow.session_id };
    const patient = one.call('flow_await', input);
    await expect(two.call('flow_await', input, { timeout: 1000 })).rejects.toThrow(/timed out/i);
    await settle();
    await flow.causeEvent();
    expect((await patient).events.events.length).toBeGreaterThan(0);
  });
});
