import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { startParticipant } from '../../../test/participant.js';
import { scratchFolder, writeFiles } from '../../../test/scratch.js';
import { newRun } from './flow-world.js';

async function atForm(options = {}, formUrl = undefined) {
  const world = await newRun(options);
  await world.proceed();
  await world.participant.post('on_search', world.replyTo('on_search'));
  await world.proceed({ inputs: { item_id: 'a' } });
  const quote = world.replyTo('on_select');
  if (formUrl) quote.message.order.xinput.form.url = formUrl;
  await world.participant.post('on_select', quote);
  return world;
}

test('checks inputs and overrides, and a draft binds and sends nothing', async () => {
  const { confer, participant, proceed, replyTo, status } = await newRun();
  const draft = await proceed({
    dry_run: true,
    payload_overrides: { '$.message.__proto__.x': 1, "$.message['intent']": 5 },
  });
  expect((await confer.flowPayload(draft.arguments)).payload.message.intent).toBe(5);
  for (const path of ['$.context.transaction_id', '$.context', '$..id', '$.context.action.x'])
    expect((await proceed({ payload_overrides: { [path]: 'x' } })).override_problems).toMatchObject([{ path }]);
  expect((await proceed({ payload_overrides: { '$.message': 1 } })).reason).toBe('validation_failed');
  expect([(await status()).transaction_id, participant.received, {}.x]).toEqual([null, [], undefined]);

  await proceed();
  expect((await proceed({ payload_overrides: { '$.a': 1 } })).reason).toBe('overrides_not_applicable');
  expect([
    (await proceed({ trigger_extra: 'x' })).reason,
    (await proceed({ trigger_extra: 'on_track' })).reason,
  ]).toEqual(['unknown_extra', 'not_ours_to_send']);
  await participant.post('on_search', replyTo('on_search'));
  expect((await proceed()).outcome).toBe('INPUT_REQUIRED');
  expect((await proceed({ inputs: { choice: { item_id: 'a' } } })).input_problems).toMatchObject([
    { code: 'nested_under_declaration' },
  ]);
  expect((await proceed({ inputs: { quantity: 0 } })).input_problems).toMatchObject([
    { field: 'item_id' },
    { field: 'quantity' },
  ]);
  expect((await proceed({ inputs: { item_id: '{{uuid}}"' } })).ack).toBe('ACK');
  expect(participant.received[1].body.message.order.items[0].id).toBe('{{uuid}}"');
});

test('withdraws a send that never left, and keeps one that may have arrived', async () => {
  const gone = await newRun();
  gone.participant.stop();
  await expect(gone.proceed()).rejects.toMatchObject({ code: 'upstream_error' });
  expect(await gone.status()).toMatchObject({ flow_status: 'NOT_STARTED', next: { outcome: 'READY' } });

  const { participant, proceed, replyTo, status } = await newRun();
  participant.once.search = 'drop';
  await expect(proceed()).rejects.toMatchObject({ code: 'upstream_error' });
  expect((await status()).next.reason).toBe('outcome_unknown');
  await participant.post('on_search', replyTo('on_search'));
  expect(await status()).toMatchObject({ missed_steps: [], next: { step_key: 'select' } });
});

test('a callback may overtake the acknowledgement', async () => {
  const { participant, proceed, replyTo, status } = await newRun();
  participant.once.search = async (response) => {
    const { body } = await participant.post('on_search', replyTo('on_search'));
    response.end(JSON.stringify(body));
  };
  expect((await proceed()).ack).toBe('ACK');
  expect(await status()).toMatchObject({ missed_steps: [], next: { step_key: 'select' } });
});

test('follows no redirect, and takes no endless answer', async () => {
  const [{ participant, proceed }, elsewhere] = [await newRun(), await startParticipant('retail_order', 'BPP')];
  participant.once.search = (response) => response.writeHead(307, { location: `${elsewhere.url}/search` }).end();
  expect(await proceed()).toMatchObject({ ack: 'UNPARSEABLE', http_status: 307 });
  participant.once.search = (response) => response.write('x'.repeat(2 ** 21));
  await expect(proceed()).rejects.toThrow('its answer is over 1 MiB');
  expect(elsewhere.received).toEqual([]);
});

test('auto-advance stops at a NACK and at inputs, and attention clears with its cause', async () => {
  const { participant, proceed, status } = await newRun({ role: 'BAP', session: { auto_advance: true } });
  participant.once.on_search = 'refuse';
  await participant.post('search', participant.payload('search', 't1'));
  await vi.waitFor(async () => expect((await status()).attention?.kind).toBe('BLOCKED'), 20_000);
  await participant.post('track', participant.payload('track', 't1'));
  await vi.waitFor(
    () => expect(participant.received.map(({ action }) => action)).toEqual(['on_search', 'on_track']),
    20_000,
  );
  await proceed();
  expect((await status()).attention).toBeUndefined();

  const buyer = await newRun({ isSilent: false, session: { auto_advance: true } });
  await buyer.proceed();
  await vi.waitFor(
    async () => expect((await buyer.status()).attention).toMatchObject({ kind: 'INPUT_REQUIRED', step_key: 'select' }),
    20_000,
  );
  await buyer.proceed({ inputs: { item_id: 'a' } });
  await vi.waitFor(async () => expect((await buyer.status()).attention?.kind).toBe('FORM_PENDING'), 20_000);
});

test('a wait blocks for something new, and passing its seq back skips nothing', async () => {
  const { confer, participant, proceed, replyTo, run } = await newRun();
  await proceed();
  expect(await confer.awaitFlow({ ...run, timeout_ms: 30 })).toMatchObject({ timed_out: true, waited: true });
  const waiting = confer.awaitFlow(run);
  await participant.post('on_search', replyTo('on_search'));
  expect(await waiting).toMatchObject({ timed_out: false, event: { kind: 'INBOUND', action: 'on_search' } });
  const first = await confer.awaitFlow({ ...run, after_seq: 0 });
  const second = await confer.awaitFlow({ ...run, after_seq: first.seq });
  expect([first.event.action, second.event.action]).toEqual(['search', 'on_search']);
  expect(await confer.awaitFlow({ ...run, after_seq: second.seq })).toMatchObject({ timed_out: true, waited: false });
  expect((await confer.awaitFlow({ ...run, after_seq: 99 })).after_seq_adjusted).toBe(2);
});

test('bounds events, rows and payloads, and says how much is left', async () => {
  const { confer, participant, proceed, run, status } = await newRun();
  const { transaction_id, payload_id } = await proceed();
  const { session_id } = run;
  for (let turn = 0; turn < 65; turn++)
    await participant.post('on_init', participant.payload('on_init', transaction_id));
  expect(await status()).toMatchObject({
    missed_steps: { length: 60 },
    omitted: { missed_steps: 5, next_offset: 60 },
    events: { events: { length: 10 }, more: 55 },
  });
  expect((await confer.flowEvents({ session_id, limit: 1 })).delivered_through).toBe(12);
  await confer.flowEvents({ session_id, limit: 200, mark_delivered: true });
  const rest = await status({ offset: 60 });
  expect([rest.missed_steps.length, rest.events, rest.omitted]).toEqual([5, undefined, undefined]);
  expect(await confer.flowPayload({ session_id, payload_id, max_bytes: 5 })).toMatchObject({
    truncated: true,
    payload: '{"con',
  });
  expect(await confer.flowPayload({ session_id, payload_id, jsonpath: '$..name' })).toMatchObject({
    payload: ['tea'],
    jsonpath_matches: 1,
  });
});

test('a run keeps the definition that it started with', async () => {
  const source = readFileSync(join(import.meta.dirname, '../../flow-runner/flows/retail-order.yaml'), 'utf8').replace(
    'retail_order',
    'mine',
  );
  const folder = writeFiles(scratchFolder(), { 'mine.yaml': source });
  const { confer, open, status } = await newRun({ flows: { folders: [folder] }, flow_id: 'mine' });
  writeFiles(folder, { 'mine.yaml': source.replace('key: search', 'key: look') });
  expect([(await status()).next.step_key, (await confer.flowStatus(await open())).next.step_key]).toEqual([
    'search',
    'look',
  ]);
});

test('fills in a form only when it is due, whole, and free of active content', async () => {
  const early = await newRun();
  await expect(early.confer.submitForm({ ...early.run, submission_id: 's' })).rejects.toMatchObject({
    code: 'conflict',
  });

  const { confer, participant, run } = await atForm();
  expect((await confer.fetchForm(run)).fields[1]).toEqual({
    name: 'street',
    type: 'text',
    label: 'Street & number',
    required: true,
  });
  await expect(confer.submitForm({ ...run, fields: { street: 'a' } })).rejects.toThrow('needs postcode');
  for (const page of [
    '<form><SCRIPT></SCRIPT></form>',
    '<form onsubmit="x()">',
    '<form action=" java&#9;script:x">',
    '<form></form><form></form>',
  ]) {
    participant.page = page;
    await expect(confer.fetchForm(run)).rejects.toMatchObject({ code: 'upstream_error' });
  }
  participant.page =
    '<form action="/form/submit"><select name="s"><option>a<option selected value="2">b</select><textarea name="t">x</textarea></form>';
  expect((await confer.submitForm(run)).submission_id).toBe('sub-1');
  expect(participant.submissions).toEqual([{ s: '2', t: 'x' }]);
});

test('reaches a form on another origin only if the user allowed it', async () => {
  const host = await startParticipant('retail_order', 'BPP');
  const refused = await atForm({}, `${host.url}/form`);
  await expect(refused.confer.fetchForm(refused.run)).rejects.toMatchObject({ code: 'forbidden' });
  const sly = await atForm();
  sly.participant.page = `<form action="${host.url}/form/submit"></form>`;
  await expect(sly.confer.submitForm(sly.run)).rejects.toMatchObject({ code: 'forbidden' });
  const allowed = await atForm({ flows: { allowedOrigins: [host.url] } }, `${host.url}/form`);
  await allowed.confer.submitForm({ ...allowed.run, fields: { street: 'a', postcode: 1 } });
  expect(host.submissions).toHaveLength(1);
});
