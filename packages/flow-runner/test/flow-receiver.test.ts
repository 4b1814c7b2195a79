import { createHash, generateKeyPairSync, sign, verify } from 'node:crypto';
import { expect, test } from 'vitest';
import { newRun } from './flow-world.js';

const verdictOf = ({ status, body }) => `${status} ${body.error?.code ?? body.message.ack.status}`;

test('refuses malformed, oversized, deep and foreign calls, and the run still passes its step', async () => {
  const { participant, proceed, replyTo, status } = await newRun();
  await proceed();
  const good = replyTo('on_search');
  const changed = (context) => ({ ...good, context: { ...good.context, ...context } });
  const post = async (body, action = 'on_search') => verdictOf(await participant.post(action, body));
  for (const body of [
    '',
    '{',
    '[]',
    'null',
    changed({ message_id: undefined }),
    changed({ bpp_uri: 5 }),
    changed({ message_id: 'x'.repeat(201) }),
  ])
    expect(await post(body)).toBe('400 MALFORMED_CONTEXT');
  expect(await post(JSON.stringify(good).replace('[]', '['.repeat(200_000) + ']'.repeat(200_000)))).toBe(
    '400 MALFORMED_CONTEXT',
  );
  expect(await post(JSON.stringify({ ...good, pad: 'x'.repeat(17 * 2 ** 20) }))).toBe('413 PAYLOAD_TOO_LARGE');
  expect(await post(good, '../nobody/on_search')).toBe('404 UNKNOWN_ROLE');
  expect(await post(good, '../../2.0.0/buyer/on_search')).toBe('412 WRONG_ENDPOINT');
  expect(await post(changed({ transaction_id: 'other', action: 'on_init' }), 'on_init')).toBe('412 NO_EXPECTATION');
  expect(await post(changed({ transaction_id: 'other\0\ud800' }))).toBe('200 TRANSACTION_MISMATCH');
  expect((await status()).attention.kind).toBe('TRANSACTION_MISMATCH');

  expect(await post(`\ufeff${JSON.stringify(good)}`)).toBe('200 ACK');
  expect(await post(good)).toBe('200 OUT_OF_SEQUENCE');
  const after = await status();
  expect(after).toMatchObject({ missed_steps: [], next: { step_key: 'select' } });
  expect(after.attention).toBeUndefined();
});

test('logs a call that is early, misaddressed, invalid or under another id as a finding', async () => {
  const { participant, proceed, replyTo, status } = await newRun();
  await proceed();
  const { transaction } = participant.received[0];
  expect(verdictOf(await participant.post('on_init', participant.payload('on_init', transaction)))).toBe(
    '200 OUT_OF_SEQUENCE',
  );
  expect(verdictOf(await participant.post('on_search', participant.payload('on_search', transaction)))).toBe(
    '200 OUT_OF_SEQUENCE',
  );
  expect(verdictOf(await participant.post('on_select', replyTo('on_search')))).toBe('200 ACTION_MISMATCH');
  expect(verdictOf(await participant.post('on_search', { ...replyTo('on_search'), message: {} }))).toBe(
    '200 VALIDATION_ERROR',
  );
  expect(verdictOf(await participant.post('on_search', replyTo('on_search')))).toBe('200 ACK');
  expect((await status()).missed_steps.map(({ code }) => code)).toEqual([
    'OUT_OF_ORDER',
    'WRONG_MESSAGE_ID',
    'REFUSED',
  ]);
});

test('refuses calls to an abandoned attempt and to an ended session', async () => {
  const { confer, clock, participant, proceed, replyTo, run, status } = await newRun();
  await proceed();
  await confer.restartFlow(run);
  expect(verdictOf(await participant.post('on_search', replyTo('on_search')))).toBe('200 TRANSACTION_ABANDONED');
  await proceed();
  clock.ahead = 49 * 3600_000;
  expect(verdictOf(await participant.post('on_search', replyTo('on_search')))).toBe('412 SESSION_EXPIRED');
  expect((await status()).next).toMatchObject({ reason: 'session_expired', tool: 'session_create' });
});

test("accepts the participant's own side-channel step, and offers the reply in mid-flow", async () => {
  const { confer, participant, proceed, status } = await newRun({ role: 'BAP' });
  await participant.post('search', participant.payload('search', 't1'));
  await proceed();
  expect(verdictOf(await participant.post('track', participant.payload('track', 't1', 'm9')))).toBe('200 ACK');
  const { next } = await status();
  expect(next).toMatchObject({ outcome: 'WAITING', tool: 'flow_proceed', arguments: { trigger_extra: 'on_track' } });
  const outcomes = [await confer.proceedFlow(next.arguments), await confer.proceedFlow(next.arguments)];
  expect(outcomes.map(({ outcome }) => outcome)).toEqual(['SENT', 'WAITING']);
  expect(participant.received.at(-1)).toMatchObject({ action: 'on_track', id: 'm9' });
});

test('rival runs each get a first call, the nearest first, and keep their payloads to themselves', async () => {
  const { confer, participant, open, run } = await newRun({
    role: 'BAP',
    session: { subscriber_url: 'http://127.0.0.1:9/far' },
  });
  const near = [await open({ subscriber_url: participant.url }), await open({ subscriber_url: participant.url })];
  await Promise.all(['t1', 't2'].map((id) => participant.post('search', participant.payload('search', id))));
  const [far, first, second] = await Promise.all([run, ...near].map((about) => confer.flowStatus(about)));
  expect([far.transaction_id, ...[first.transaction_id, second.transaction_id].sort()]).toEqual([null, 't1', 't2']);

  const { session_id } = near[1];
  const [payload_id] = first.sequence[0].payload_ids;
  await expect(confer.flowPayload({ session_id, payload_id })).rejects.toMatchObject({ code: 'not_found' });
  await expect(confer.flowData({ session_id, transaction_id: first.transaction_id })).rejects.toMatchObject({
    code: 'not_found',
  });
});

test('a refused first call does not tie the run down, and a lapsed expectation is armed by a wait', async () => {
  const { confer, clock, participant, run, status } = await newRun({ role: 'BAP' });
  clock.ahead = 6 * 60_000;
  expect(verdictOf(await participant.post('search', participant.payload('search', 't0')))).toBe('412 NO_EXPECTATION');
  expect((await confer.awaitFlow({ ...run, timeout_ms: 0 })).events.events).toMatchObject([
    { kind: 'EXPECTATION_REARMED' },
  ]);
  await participant.post('search', { ...participant.payload('search', 't1'), message: {} });
  expect(verdictOf(await participant.post('search', participant.payload('search', 't2')))).toBe('200 ACK');
  expect(await status()).toMatchObject({ transaction_id: 't2', next: { step_key: 'on_search' } });
});

test('a hosted form takes one whole submission, and only when it is due', async () => {
  const { confer, participant, proceed, run } = await newRun({ role: 'BAP' });
  await participant.post('search', participant.payload('search', 't1'));
  const { form_url } = await confer.fetchForm(run);
  const submit = async (query) =>
    (await fetch(form_url.replace('?', '/submit?'), { method: 'POST', body: new URLSearchParams(query) })).status;
  expect(await submit('street=a&postcode=1')).toBe(409);
  await proceed();
  await participant.post('select', participant.payload('select', 't1'));
  await proceed();
  expect(await (await fetch(form_url)).text()).toMatch(/<h1>Delivery address<\/h1>.*name="street"/);
  expect([await submit('street=a'), await submit('street=a&postcode=1'), await submit('street=b&postcode=2')]).toEqual([
    400, 200, 409,
  ]);
  expect(
    (await confer.flowData({ session_id: run.session_id, transaction_id: 't1' })).data.formData.address.street,
  ).toBe('a');
});

test('signs requests and verifies callbacks as Beckn specifies', async () => {
  const [ours, theirs] = [generateKeyPairSync('ed25519'), generateKeyPairSync('ed25519')];
  const raw = (key, field) => Buffer.from(key.export({ format: 'jwk' })[field], 'base64url');
  const signingKey = `confer.test|k1|${Buffer.concat([raw(ours.privateKey, 'd'), raw(ours.publicKey, 'x')]).toString('base64')}`;
  const trustedKeys = ['shop.test', 'other.test'].map(
    (id) => `${id}|k2|${raw(theirs.publicKey, 'x').toString('base64')}`,
  );
  const signed = (created, expires, body) =>
    Buffer.from(
      `(created): ${created}\n(expires): ${expires}\ndigest: BLAKE-512=${createHash('blake2b512').update(body).digest('base64')}`,
    );
  const { participant, proceed, replyTo, status } = await newRun({ flows: { signingKey, trustedKeys } });

  await proceed();
  const [sent] = participant.received;
  const [, created, expires, signature] =
    /^Signature keyId="confer.test\|k1\|ed25519",algorithm="ed25519",created="(\d+)",expires="(\d+)",headers="\(created\) \(expires\) digest",signature="(.*)"$/.exec(
      sent.headers.authorization,
    );
  expect([expires - created, sent.body.context.bap_id]).toEqual([30, 'confer.test']);
  expect(verify(null, signed(created, expires, sent.raw), ours.publicKey, Buffer.from(signature, 'base64'))).toBe(true);

  const body = JSON.stringify(replyTo('on_search'), null, 1);
  function header({ id = 'shop.test|k2|ed25519', age = 0, text = body, key = theirs.privateKey } = {}) {
    const from = Math.floor(Date.now() / 1000) - age;
    return `Signature keyId="${id}",algorithm="ed25519",created="${from}",expires="${from + 60}",signature="${sign(null, signed(from, from + 60, text), key).toString('base64')}"`;
  }
  const faults = [
    { age: 100 },
    { age: -100 },
    { text: `${body} ` },
    { key: ours.privateKey },
    { id: 'shop.test|k9|ed25519' },
    { id: 'shop.test|k2|rsa' },
    { id: 'other.test|k2|ed25519' },
  ];
  for (const headers of [{}, ...faults.map((fault) => ({ authorization: header(fault) }))]) {
    const answer = await participant.post('on_search', body, headers);
    expect([verdictOf(answer), answer.headers.get('www-authenticate')]).toEqual([
      '401 INVALID_SIGNATURE',
      expect.stringContaining('realm="confer.test"'),
    ]);
  }
  const gateway = await participant.post('on_search', body, {
    authorization: header(),
    'x-gateway-authorization': header({ age: 100 }),
  });
  expect(gateway.headers.has('proxy-authenticate')).toBe(true);
  expect(verdictOf(await participant.post('on_search', body, { authorization: header() }))).toBe('200 ACK');
  expect((await status()).missed_steps).toEqual([]);
});
