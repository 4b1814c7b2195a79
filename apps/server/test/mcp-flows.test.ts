import { describe, expect, test, vi } from 'vitest';
import { followNext, protocols, startParticipant } from '../../../test/participant.js';
import { newCli } from '../../cli/test/cli.js';
import { connectMcp } from '../../cli/test/mcp-client.js';

async function begin(flow_id, role, { session = {}, ...options } = {}) {
  const cli = newCli();
  await cli.run('confer', 'config', 'set', 'flows.listen', '0');
  const [mcp, participant] = [await connectMcp(cli), await startParticipant(flow_id, role, options)];
  const { session_id, callback_url } = (await mcp.call('session_create', { ...participant.session, ...session }))
    .session;
  participant.callbackUrl = callback_url;
  const run = { session_id, flow_id };
  const { next } = await mcp.call('flow_get_status', run);
  expect(next.tool).toBe('flow_start');
  await mcp.call(next.tool, next.arguments);
  return { cli, mcp, participant, run };
}

const pairings = [
  { flow: 'retail_order', role: 'BPP', ours: 'select', theirs: 'on_init' },
  { flow: 'retail_order', role: 'BAP', ours: 'on_init', theirs: 'select' },
  { flow: 'render_job', role: 'WORKER', ours: 'release', theirs: 'finished' },
  { flow: 'render_job', role: 'CLIENT', ours: 'finished', theirs: 'submit' },
];

describe.each(pairings)('doing what next says in $flow, against a $role', ({ flow, role, ours, theirs }) => {
  const count = (participant, action) => participant.received.filter((call) => call.action === action).length;

  test.each([true, false])('passes straight through, with auto-advance %s', async (auto_advance) => {
    const { mcp, participant, run } = await begin(flow, role, { session: { auto_advance } });
    void participant.open();
    const status = await followNext(mcp.call, run);
    expect(status).toMatchObject({ flow_status: 'COMPLETE', passed: true, missed_steps: [] });
    expect(status.attention).toBeUndefined();
    expect(status.mock_role).toBe(protocols[flow].parties.find((party) => party !== role));
    expect(count(participant, ours)).toBe(1);
  });

  test('completes, without passing, after a NACK each way', async () => {
    const { mcp, participant, run } = await begin(flow, role);
    participant.once[ours] = 'refuse';
    participant.spoils = theirs;
    void participant.open();
    const status = await followNext(mcp.call, run);
    expect(status).toMatchObject({ flow_status: 'COMPLETE', passed: false });
    expect(status.missed_steps.map(({ code, action }) => `${code} ${action}`).sort()).toEqual(
      [`REFUSED ${ours}`, `REFUSED ${theirs}`].sort(),
    );
  });

  test('passes after a restart', async () => {
    const { mcp, participant, run } = await begin(flow, role, { session: { auto_advance: false } });
    void participant.open();
    const first = await followNext(mcp.call, run, ({ next }) => next.action === ours);
    const restarted = await mcp.call('flow_restart', run);
    expect(restarted).toMatchObject({
      attempt: 2,
      transaction_id: null,
      abandoned_transaction_id: first.transaction_id,
    });
    void participant.open();
    expect(await followNext(mcp.call, run)).toMatchObject({ attempt: 2, passed: true });
    const old = await mcp.call('flow_get_status', { ...run, transaction_id: first.transaction_id });
    expect(old).toMatchObject({
      flow_status: 'BLOCKED',
      attempt: 1,
      abandoned: { attempt: 1 },
      sequence: first.sequence.map(({ status }) => ({ status })),
    });
    expect((await mcp.call(old.next.tool, old.next.arguments)).attempt).toBe(2);
  });

  test('passes after kill -9 during a send, by sending the same message again', async () => {
    const { cli, mcp, participant, run } = await begin(flow, role);
    participant.once[ours] = 'hang';
    void participant.open();
    const following = followNext(mcp.call, run).catch(() => 'cut off');
    await vi.waitFor(() => expect(count(participant, ours)).toBe(1), 30_000);
    await mcp.kill();
    expect(await following).toBe('cut off');

    const { call } = await connectMcp(cli);
    const { next } = await call('flow_get_status', run);
    expect(next).toMatchObject({ tool: 'flow_proceed', reason: 'outcome_unknown', action: ours });
    expect(await followNext(call, run)).toMatchObject({ passed: true });
    const [first, second, third] = participant.received.filter(({ action }) => action === ours);
    expect([second.raw, third, next.arguments.message_id]).toEqual([first.raw, undefined, first.id]);
  });
});

test('fifty callers on two servers see each event once, and send no step twice', async () => {
  const { cli, mcp, participant, run } = await begin('retail_order', 'BPP');
  const servers = [mcp, await connectMcp(cli)];
  const before = (await mcp.call('record_get_events', { session_id: run.session_id })).delivered_through;
  const seen = [];
  const callers = Array.from({ length: 50 }, (_, at) => async (name, input) => {
    // A form that another caller is submitting, or has submitted, is the one thing to be refused.
    const result = await servers[at % 2].call(name, input).catch((error) => {
      if (!name.startsWith('form_')) throw error;
    });
    seen.push(...(result?.events?.events ?? []));
    return result;
  });
  await Promise.all(callers.map((call) => followNext(call, run)));
  await servers[1].kill();
  await mcp.kill();
  const { call } = await connectMcp(cli);
  seen.push(...((await call('flow_get_status', run)).events?.events ?? []));

  const { events } = await call('record_get_events', { session_id: run.session_id, since_seq: before, limit: 200 });
  expect(seen.sort((a, b) => a.seq - b.seq)).toEqual(events);
  expect(events.filter(({ kind }) => kind === 'FLOW_COMPLETE')).toHaveLength(1);
  expect(participant.received.map(({ action }) => action)).toEqual(['search', 'select', 'init', 'confirm']);
  expect(participant.submissions).toEqual([{ token: 't1', street: '1 Sample Road', postcode: '560001' }]);
});

test('every flow tool answers within its output schema, and a long wait reports progress', async () => {
  const { mcp, run } = await begin('retail_order', 'BPP');
  const { call } = mcp;
  const { transaction_id, sequence } = await followNext(call, run);
  const { session_id } = run;
  expect((await call('catalog_list_builds')).builds.map(({ domain }) => domain)).toEqual(['jobs', 'retail']);
  expect((await call('catalog_list_flows', { session_id })).flows).toMatchObject([{ form_steps: 1, runnable: true }]);
  expect((await call('catalog_describe_flow', run)).sequence[2]).toMatchObject({
    actor: 'mock',
    inputs: [{ name: 'choice' }],
  });
  expect((await call('session_get', { session_id })).session.mock_role).toBe('BAP');
  expect((await call('record_get_data', { session_id, transaction_id })).data.address).toEqual(['sub-1']);
  const { payload, ack } = await call('record_get_payload', { session_id, payload_id: sequence[2].payload_ids[0] });
  expect([payload.context.bpp_id, ack.message.ack.status]).toEqual(['shop.test', 'ACK']);
  expect((await call('payload_validate', { session_id, payload })).status).toBe('valid');
  expect((await call('payload_validate', { session_id, payload: { ...payload, message: {} } })).findings).toMatchObject(
    [{ json_path: '$.message' }],
  );
  expect([(await call('receiver_start')).running, (await call('receiver_stop')).stopped]).toEqual([true, true]);

  const onprogress = vi.fn();
  const waited = await call('flow_await', { session_id, kinds: ['ATTENTION'], timeout_ms: 6000 }, { onprogress });
  expect(waited).toMatchObject({ timed_out: true, scope: 'session', runs: [{ outcome: 'COMPLETE' }] });
  expect(onprogress).toHaveBeenCalled();
});
