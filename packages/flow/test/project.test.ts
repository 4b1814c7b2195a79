import { checkFlow, parseFlow, project } from '@confer/flow';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';

const ACK = { message: { ack: { status: 'ACK' } } };
const NACK = { message: { ack: { status: 'NACK' } }, error: { code: 'E1' } };
const step = (key, more = {}) => ({
  key,
  type: key.replace(/\d$/, ''),
  owner: key.startsWith('on_') ? 'BPP' : 'BAP',
  ...more,
});
const pair = (key, more = {}) => [step(key, { pair: `on_${key}` }), step(`on_${key}`, more)];
/** As the buyer sees it. */
const call = (action, messageId, more = {}) => ({
  entryType: 'API',
  action,
  messageId,
  direction: action.startsWith('on_') ? 'inbound' : 'outbound',
  response: ACK,
  ...more,
});
const form = (formId, more = {}) => ({ entryType: 'FORM', formType: 'HTML_FORM', formId, submissionId: 's', ...more });

function statusOf(sequence, log, { extraSequence, ...more } = {}) {
  const exchanges = log.map((exchange, at) => ({ payloadId: `p${at + 1}`, seq: at + 1, ...exchange }));
  const status = project(parseFlow({ id: 'f', sequence, extraSequence }), { mock_role: 'BAP', exchanges, ...more });
  const done = status.sequence.filter((row) => row.status === 'COMPLETE').length;
  return { ...status, done, codes: status.missed_steps.map(({ code }) => code) };
}

test('sorts exchanges into steps, retries, side-channel steps and findings', () => {
  const log = [call('on_b', '0'), call('a', '1'), call('a', '1'), call('t', '5'), call('on_a', '1'), call('a', '2')];
  const status = statusOf([...pair('a'), ...pair('b')], log, { extraSequence: pair('t') });
  expect(status).toMatchObject({
    flow_status: 'IN_PROGRESS',
    done: 2,
    seq: 6,
    next: { outcome: 'READY', step_key: 'b', tool: 'flow_proceed' },
  });
  expect(status.sequence[0].payload_ids).toEqual(['p2', 'p3']);
  expect(status.extra_steps).toMatchObject([{ status: 'COMPLETE' }, { status: 'LISTENING', awaiting_message_id: '5' }]);
  expect(status.missed_steps).toMatchObject([
    { code: 'OUT_OF_ORDER', expected_at_index: 3, owner: 'BPP', seq: 1, message_id: '0' },
    { code: 'NOT_FOUND', expected_at_index: -1 },
  ]);
});

test('orders by time where any entry lacks a seq', () => {
  const log = [
    call('on_a', '1', { timestamp: '2026-01-01T10:00:00+01:00' }),
    call('a', '1', { seq: undefined, timestamp: '2026-01-01T08:59:00Z' }),
  ];
  expect(statusOf(pair('a'), log).passed).toBe(true);
});

describe("upstream's weaknesses", () => {
  test('1: a refusal completes nothing, and a corrected retry does, under either id', () => {
    const refused = call('a', '1', { response: NACK });
    expect(statusOf([step('a')], [refused])).toMatchObject({ flow_status: 'IN_PROGRESS', codes: ['REFUSED'] });
    for (const id of ['1', '2'])
      expect(statusOf([step('a')], [refused, call('a', id)])).toMatchObject({
        flow_status: 'COMPLETE',
        passed: false,
        sequence: [{ ack: 'ACK' }],
      });
    expect(statusOf([], [refused], { extraSequence: pair('a') })).toMatchObject({
      extra_steps: [],
      codes: ['REFUSED'],
    });
  });

  test('2: a call from the wrong side completes nothing', () => {
    expect(statusOf(pair('a'), [call('a', '1', { direction: 'inbound' })])).toMatchObject({
      done: 0,
      missed_steps: [{ code: 'WRONG_DIRECTION', owner: 'BPP' }],
    });
  });

  test('3: a reused message id cannot wedge a run, and a mere retransmission counts once', () => {
    const twice = [step('on_s1'), step('on_s2')];
    expect(statusOf(twice, [call('on_s', '1'), call('on_s', '1')]).passed).toBe(true);
    expect(statusOf(twice, [call('on_s', '1'), call('on_s', '1', { duplicate: true })])).toMatchObject({
      done: 1,
      codes: [],
    });
    expect(statusOf(pair('a'), [call('on_a', '1'), call('a', '1'), call('on_a', '1')])).toMatchObject({
      done: 2,
      codes: ['OUT_OF_ORDER'],
    });
  });

  test('4: a busy form or reply is not complete', () => {
    const busyForm = statusOf([step('f', { type: 'HTML_FORM', owner: 'BPP' })], [], { run_marker: 'WORKING' });
    expect(busyForm).toMatchObject({ flow_status: 'NOT_STARTED', next: { reason: 'already_processing' } });
    const extraSequence = [step('on_x', { pair: 'y' }), step('y')];
    const busyReply = statusOf([], [call('on_x', '1')], { extraSequence, extra_markers: { y: 'WORKING' } });
    expect(busyReply).toMatchObject({ passed: false, next: { reason: 'already_processing' } });
  });

  test('5: repeat is honoured', () => {
    const [sequence, log] = [pair('a', { repeat: 3 }), [call('a', '1'), call('on_a', '1'), call('on_a', '1')]];
    expect(statusOf(sequence, log).sequence[1]).toMatchObject({ status: 'LISTENING', repeat: { done: 2, of: 3 } });
    expect(statusOf(sequence, [...log, call('on_a', '2')]).passed).toBe(true);
  });

  test("6: a reply needs its own request's id", () => {
    expect(statusOf(pair('a'), [call('a', '1'), call('on_a', '2')])).toMatchObject({
      done: 1,
      codes: ['WRONG_MESSAGE_ID'],
    });
    const shared = statusOf([step('on_t1')], [call('t', '1'), call('on_t', '1')], { extraSequence: pair('t') });
    expect(shared).toMatchObject({ done: 0, extra_steps: [{ status: 'COMPLETE' }, { status: 'COMPLETE' }] });
  });

  test('7: a send with no answer is no NACK, and its reply settles it', () => {
    const unanswered = (sendState) => call('a', '1', { response: undefined, sendState });
    const inFlight = statusOf(pair('a'), [unanswered('in_flight')]);
    expect([inFlight.sequence[0].ack, inFlight.codes, inFlight.next.reason]).toEqual([
      undefined,
      [],
      'already_processing',
    ]);
    expect(statusOf(pair('a'), [unanswered('failed')]).next.arguments).toEqual({ flow_id: 'f', message_id: '1' });
    expect(statusOf(pair('a'), [unanswered('failed'), call('on_a', '1')]).passed).toBe(true);
    expect(statusOf([], [unanswered('failed'), call('on_a', '1')], { extraSequence: pair('a') }).passed).toBe(true);
    expect(statusOf(pair('a'), [unanswered('failed'), call('a', '1')])).toMatchObject({ done: 1, codes: [] });
    expect(statusOf(pair('a'), [call('a', '1', { response: 'Bad Gateway' })]).codes).toEqual(['UNACKNOWLEDGED']);
  });

  test('8: only a sound submission of that very form completes it', () => {
    const sequence = [step('f', { type: 'HTML_FORM_MULTI' })];
    const log = [form('g'), form('f', { error: 'no' })];
    expect(statusOf(sequence, log)).toMatchObject({ done: 0, codes: ['WRONG_FORM', 'FORM_FAILED'] });
    expect(statusOf(sequence, [...log, form('f')]).done).toBe(1);
  });

  test('9 to 12: next names the real move', () => {
    const manual = step('a', { manual: true, input: [{ name: 'city' }] });
    expect(statusOf([manual], []).next.arguments.inputs).toEqual({ id: 'a' });
    const extraSequence = [step('on_x', { pair: 'y' }), step('y', { input: [{ name: 'why' }] })];
    expect(statusOf([step('on_a')], [call('on_x', '1')], { extraSequence }).next).toMatchObject({
      outcome: 'WAITING',
      tool: 'flow_proceed',
      arguments: { trigger_extra: 'y', message_id: '1', inputs: {} },
    });
    const business_data = { f: ['https://forms.test/1'] };
    expect(statusOf([step('f', { type: 'HTML_FORM', owner: 'BPP' })], [], { business_data }).next.form_url).toBe(
      'https://forms.test/1',
    );
  });
});

test("takes the outline of one of ONDC's mock configs, and none of its scripts", () => {
  const mock = { generate: 'cHJvY2Vzcy5leGl0KDEp', inputs: { id: 'i', jsonSchema: { properties: { a: {} } } } };
  const steps = [
    { api: 'search', action_id: 's', owner: 'BAP', responseFor: null, mock },
    { api: 'on_search', action_id: 'o', owner: 'BPP', responseFor: 's', mock: { inputs: {} } },
    { api: 'html_form', action_id: 'f', owner: 'BPP' },
  ];
  const flow = parseFlow({ meta: { flowId: 'x', domain: 'ONDC:X', version: '2.0.0' }, steps });
  expect(flow.sequence).toMatchObject([{ pair: 'o', input: [{ name: 'i' }] }, { key: 'o' }, { type: 'HTML_FORM' }]);
  expect(JSON.stringify(flow)).not.toContain(mock.generate);
  expect(checkFlow({ meta: { flowId: 'x' }, steps: [{ owner: 'BAP', api: 'a' }] }).faults[0].path).toEqual([
    'steps',
    0,
    'action_id',
  ]);
});

test('any log is accounted for, payload by payload, and only accepted calls complete anything', () => {
  const sequence = [...pair('a', { repeat: 2 }), step('on_t1'), step('on_t2'), ...pair('b')];
  const exchange = fc.record({
    action: fc.constantFrom('a', 'on_a', 'b', 'on_b', 't', 'on_t', 'x'),
    id: fc.constantFrom('1', '2'),
    more: fc.constantFrom({}, {}, {}, {}, { response: NACK }, { direction: 'inbound' }, { sendState: 'failed' }),
  });
  const property = fc.property(fc.array(exchange, { maxLength: 60, size: 'max' }), (parts) => {
    const log = parts.map(({ action, id, more }) => call(action, id, more));
    const status = statusOf(sequence, log, { extraSequence: pair('t') });
    const ids = [...status.sequence, ...status.extra_steps, ...status.missed_steps].flatMap((row) => row.payload_ids);
    expect(ids.sort()).toEqual(log.map((_, at) => `p${at + 1}`).sort());
    expect(status.flow_status === 'COMPLETE').toBe(status.done === sequence.length);
    expect(status.done).toBeGreaterThanOrEqual(statusOf(sequence, log.slice(0, -1), { extraSequence: pair('t') }).done);
    for (const row of status.sequence.slice(0, status.done)) expect(log[row.seq - 1].response).toBe(ACK);
    expect(status.next.tool === undefined).toBe(status.next.outcome === 'COMPLETE');
  });
  fc.assert(property, { seed: 6, numRuns: 400 });
});

test('any value is a flow or has an error, and nothing is thrown', () => {
  const near = fc.record(
    { id: fc.jsonValue(), sequence: fc.array(fc.jsonValue()), meta: fc.jsonValue(), steps: fc.jsonValue() },
    { requiredKeys: [] },
  );
  const property = fc.property(fc.oneof(fc.jsonValue(), near), (value) => {
    const { flow, faults } = checkFlow(value);
    expect(flow === undefined).toBe(faults.some(({ severity }) => severity === 'error'));
  });
  fc.assert(property, { seed: 6, numRuns: 300 });
});
