import { createHash, generateKeyPairSync, sign } from 'node:crypto';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { DOMAIN, MESSAGES, pair } from '../../../test/ondc-build.js';
import { SELLER_ID, startSeller } from '../../../test/ondc-seller.js';
import { newRun } from './flow-world.js';
import { placesOf, withBuild } from './published-world.js';

const IDS = { bap_id: 'buyer.test', bpp_id: SELLER_ID };
const inContext = (fields) => (payload) => void Object.assign(payload.context, fields);
const inOrder = (fields) => (payload) => void Object.assign(payload.message.order, fields);
const stamped = (ms) => (payload) => inContext({ timestamp: new Date(Date.now() + ms).toISOString() })(payload);
const onlyAnError = (payload) => void Object.assign(payload, { message: undefined, error: { code: '30004' } });

/** A fault in on_select, its finding, and the type and code of its NACK. */
const FAULTS = {
  'a wrong type': [
    inOrder({ items: [{ id: 7 }] }),
    'SCHEMA_VIOLATION $.message.order.items[0].id',
    'JSON-SCHEMA-ERROR 20006',
  ],
  'a lacking field': [
    inOrder({ items: undefined }),
    'SCHEMA_VIOLATION $.message.order.items',
    'JSON-SCHEMA-ERROR 20006',
  ],
  'an odd name': [
    inOrder({ '@ondc/org/fee': 3 }),
    "SCHEMA_VIOLATION $.message.order['@ondc/org/fee']",
    'JSON-SCHEMA-ERROR 20006',
  ],
  'an unknown field': [
    (payload) => void Object.assign(payload, { note: 1 }),
    'SCHEMA_VIOLATION $.note',
    'JSON-SCHEMA-ERROR 20006',
  ],
  'no bap_id': [inContext({ bap_id: undefined }), 'CONTEXT_MISSING $.context.bap_id', 'CONTEXT-ERROR 20006'],
  'no city': [
    inContext({ location: { country: { code: 'IND' } } }),
    'CONTEXT_MISSING $.context.location.city.code',
    'CONTEXT-ERROR 20006',
  ],
  'another domain': [inContext({ domain: 'ONDC:TEA11' }), 'CONTEXT_MISMATCH $.context.domain', 'CONTEXT-ERROR 20006'],
  'another version': [inContext({ version: '2.0.1' }), 'CONTEXT_MISMATCH $.context.version', 'CONTEXT-ERROR 20006'],
  "another buyer's id": [
    inContext({ bap_id: 'other.test' }),
    'CONTEXT_MISMATCH $.context.bap_id',
    'CONTEXT-ERROR 20006',
  ],
  'a new id of its own': [
    inContext({ bpp_id: 'other.test' }),
    'CONTEXT_MISMATCH $.context.bpp_id',
    'CONTEXT-ERROR 20006',
  ],
  'a time in 2020': [
    inContext({ timestamp: '2020-01-01T00:00:00.000Z' }),
    'TIMESTAMP_SKEWED $.context.timestamp',
    'CONTEXT-ERROR 20002',
  ],
  'a time to come': [stamped(3600_000), 'TIMESTAMP_SKEWED $.context.timestamp', 'CONTEXT-ERROR 20002'],
  'no real time': [inContext({ timestamp: 'May 5' }), 'TIMESTAMP_INVALID $.context.timestamp', 'CONTEXT-ERROR 20006'],
  'a time before the request': [stamped(-120_000), 'TIMESTAMP_OUT_OF_ORDER $.context.timestamp', 'CONTEXT-ERROR 20002'],
  'a time past the ttl': [stamped(120_000), 'TTL_EXPIRED $.context.ttl', 'CONTEXT-ERROR 20009'],
  'no real ttl': [inContext({ ttl: '30s' }), 'TTL_INVALID $.context.ttl', 'CONTEXT-ERROR 20006'],
  'no message': [(payload) => void delete payload.message, 'MESSAGE_MISSING $.message', 'JSON-SCHEMA-ERROR 20006'],
  'an error for a message': [onlyAnError, 'ERROR_REPLY $.error', 'DOMAIN-ERROR 20006'],
};

/** Runs Order. Confer's clock leaps on after a refusal, so that the run does not wait for a correction. */
async function runAgainst(sellerOptions, { flow = 'Order', input, ...world } = {}) {
  const { confer, clock, ...rest } = withBuild(world);
  const seller = await startSeller(sellerOptions);
  const leap = setInterval(() => {
    if (seller.answers.some(({ error }) => error)) clock.ahead += 6000;
  }, 50);
  const result = await confer.runFlow({ flow, against: seller.url, ...input }).finally(() => clearInterval(leap));
  return { result, seller, confer, ...rest };
}

test.each(['1.2.5', '2.0.0'])(
  'a sound seller passes on core %s, with no finding and no warning of its own',
  async (version) => {
    const { result } = await runAgainst(
      { spoil: { on_select: inOrder({ description: null }) } },
      { version, input: IDS },
    );
    expect(result).toMatchObject({
      passed: true,
      findings: [],
      warnings: [],
      refusals: [],
      missed_steps: [],
      stopped: null,
    });
  },
);

describe.each(Object.entries(FAULTS))('a callback with %s', (_, [spoil, place, nack]) => {
  test("fails the run with its finding, and gets ONDC's code", async () => {
    const { result, seller } = await runAgainst({ spoil: { on_select: spoil } });
    expect(placesOf(result.findings)).toEqual([place]);
    expect(result).toMatchObject({
      passed: false,
      flow_status: 'BLOCKED',
      ended: { reason: 'refused_callback', step_key: 'on_select' },
      findings: [{ step_key: 'on_select', source: 'participant' }],
    });
    const { message, error } = seller.answers.at(-1);
    expect(`${message.ack.status} ${error.type} ${error.code}`).toBe(`NACK ${nack}`);
  });

  test('only warns when checks are advisory', async () => {
    const { result } = await runAgainst({ spoil: { on_select: spoil } }, { settings: { validation: 'advisory' } });
    expect([result.passed, result.findings, placesOf(result.warnings)]).toEqual([
      true,
      [],
      expect.arrayContaining([place]),
    ]);
  });
});

test('core 1.x has required fields of its own, and a named seller must keep to its id from the start', async () => {
  const spoil = { on_search: inContext({ core_version: undefined, city: undefined }) };
  const { result } = await runAgainst({ spoil }, { version: '1.2.5', input: { bpp_id: 'named.test' } });
  expect(placesOf(result.findings)).toEqual([
    'CONTEXT_MISSING $.context.core_version',
    'CONTEXT_MISSING $.context.city',
    'CONTEXT_MISMATCH $.context.bpp_id',
  ]);
});

test("a reply that comes after its request's ttl fails, whatever it is stamped", async () => {
  const { confer, clock, start } = withBuild({ flows: { Quick: { steps: pair('select', { ttl: 'PT2M' }) } } });
  const late = () => {
    clock.ahead = 150_000;
  };
  const seller = await startSeller({ spoil: { on_select: late } });
  const { run } = await start('Quick', seller);
  await confer.proceedFlow(run);
  await vi.waitFor(() => expect(seller.answers).toHaveLength(1), 20_000);
  const [finding] = (await confer.flowStatus(run)).findings;
  expect(finding.message).toMatch(/^the reply came 1\d\d(\.\d)? s after its select, whose ttl is PT2M$/);
});

test('an ACK under HTTP 500 is a finding, and the run goes on', async () => {
  const { result } = await runAgainst({ answer: { select: [500, { message: { ack: { status: 'ACK' } } }] } });
  expect([result.flow_status, result.passed, placesOf(result.findings)]).toEqual([
    'COMPLETE',
    false,
    ['ACK_WITH_HTTP_ERROR $.message.ack.status'],
  ]);
});

test("a fault that the step's own sample has only warns, and an empty sample excuses nothing", async () => {
  const asSample = await runAgainst({ spoil: { on_confirm: inOrder({ state: 'accepted' }) } });
  expect([asSample.result.passed, placesOf(asSample.result.warnings)]).toEqual([
    true,
    ['SCHEMA_VIOLATION $.message.order.state'],
  ]);
  const otherwise = await runAgainst({ spoil: { on_confirm: inOrder({ state: 'done' }) } });
  expect(placesOf(otherwise.result.findings)).toEqual(['SCHEMA_VIOLATION $.message.order.state']);

  const flows = { Empty: { steps: pair('select', {}, { payload: { message: {} } }) } };
  const empty = await runAgainst(
    { spoil: { on_select: (payload) => void Object.assign(payload, { message: {} }) } },
    { flow: 'Empty', flows },
  );
  expect(placesOf(empty.result.findings)).toEqual(['SCHEMA_VIOLATION $.message.order']);
});

test('a scripted step excuses the faults that its script makes, and no others', async () => {
  const generate = "function generate(p) { p.message.order.state = 'Cancelled'; return p; }";
  const world = { flow: 'Cancel', flows: { Cancel: { steps: pair('select', {}, { generate }) } } };
  const run = async (state, scripts) => {
    const { result } = await runAgainst({ spoil: { on_select: inOrder({ state }) } }, { ...world, input: { scripts } });
    return { passed: result.passed, findings: placesOf(result.findings), warnings: placesOf(result.warnings) };
  };
  const fault = ['SCHEMA_VIOLATION $.message.order.state'];
  expect(await run('Cancelled', true)).toEqual({ passed: true, findings: [], warnings: fault });
  expect(await run('Lost', true)).toEqual({ passed: false, findings: fault, warnings: [] });
  expect(await run('Cancelled', false)).toEqual({ passed: false, findings: fault, warnings: [] });
});

test('an empty message fails where the sample has one, though no schema objects', async () => {
  const empty = (payload) => void Object.assign(payload, { message: {} });
  const findingsWith = async (message) => {
    const { confer, folder } = withBuild({ flows: { Find: { steps: pair('search', {}, { payload: { message } }) } } });
    rmSync(join(folder, 'config/specs/openapi.yaml'));
    const seller = await startSeller({ spoil: { on_search: empty } });
    return placesOf((await confer.runFlow({ flow: 'Find', against: seller.url })).findings);
  };
  expect(await findingsWith(MESSAGES.on_search)).toEqual(['MESSAGE_MISSING $.message']);
  expect(await findingsWith({})).toEqual([]);
});

test('an error passes where the flow is about one', async () => {
  expect((await runAgainst({ spoil: { on_select: onlyAnError } }, { flow: 'Sold_Out' })).result.passed).toBe(true);
});

test.each([
  ['no bpp_uri', { bpp_uri: undefined }, 'MALFORMED_CONTEXT', 'bpp_uri'],
  ['another transaction id', { transaction_id: 'mistaken' }, 'TRANSACTION_MISMATCH', 'another transaction id'],
])('a callback with %s is in the result and the status, with its payload', async (_, fields, code, cause) => {
  const { result, confer } = await runAgainst({ spoil: { on_search: inContext(fields) } });
  const refusals = [
    {
      code,
      action: 'on_search',
      fails_run: true,
      payload: expect.stringContaining('"catalog"'),
      answer: { error: { code: '20006' } },
    },
  ];
  expect(result).toMatchObject({ passed: false, refusals, stopped: expect.stringContaining(cause) });
  const { session_id } = result;
  expect(await confer.flowStatus({ session_id, flow_id: 'Order' })).toMatchObject({ flow_status: 'BLOCKED', refusals });
  const { payload } = await confer.flowPayload({ session_id, payload_id: result.refusals[0].payload_id });
  expect(payload.message).toEqual(MESSAGES.on_search);
  expect((await confer.listFlowRuns()).runs).toMatchObject([{ findings: 1, ended: { reason: 'refused_callback' } }]);
});

test('a NACK ends the run with its body', async () => {
  const body = { message: { ack: { status: 'NACK' } }, error: { code: '30004', message: 'no such tea' } };
  const { result } = await runAgainst({ answer: { select: [400, body] } });
  expect(result.ended).toMatchObject({
    reason: 'nack',
    step_key: 'select',
    http_status: 400,
    body,
    message: expect.stringContaining('no such tea'),
  });
});

test("as the seller, Confer checks a buyer's calls and refuses with a seller's codes", async () => {
  const { confer, start } = withBuild();
  const { run, session } = await start(
    'Order',
    { url: 'http://127.0.0.1:9' },
    { np_type: 'BAP', subscriber_id: 'buyer.test' },
  );
  const location = { country: { code: 'IND' }, city: { code: 'std:011' } };
  const context = {
    domain: DOMAIN,
    version: '2.0.0',
    location,
    action: 'search',
    bap_id: 'buyer.test',
    bap_uri: 'http://127.0.0.1:9',
    transaction_id: 't',
  };
  async function post(more) {
    const body = JSON.stringify({
      context: { ...context, message_id: 'm', timestamp: new Date(), ...more },
      message: MESSAGES.search,
    });
    return (await (await fetch(`${session.callback_url}/search`, { method: 'POST', body })).json()).error?.code;
  }
  expect([
    await post({ bap_id: 'x' }),
    await post({ timestamp: new Date(0) }),
    await post({ bap_uri: 1 }),
    await post({}),
  ]).toEqual(['30000', '30022', '30000', undefined]);
  const { payload_id } = await confer.proceedFlow({ ...run, dry_run: true });
  const { payload } = await confer.flowPayload({ session_id: run.session_id, payload_id });
  expect(payload.context).toMatchObject({ action: 'on_search', message_id: 'm', bap_id: 'buyer.test', location });
});

test('a keyId needs no key id, a clock that is off is told by how much, and a bad signature is listed', async () => {
  const { publicKey, privateKey } = generateKeyPairSync('ed25519');
  const raw = Buffer.from(publicKey.export({ format: 'jwk' }).x, 'base64url').toString('base64');
  const { participant, proceed, replyTo, status } = await newRun({ flows: { trustedKeys: [`shop.test|k1|${raw}`] } });
  await proceed();
  const body = JSON.stringify(replyTo('on_search'));
  async function post(secondsAhead) {
    const created = Math.floor(Date.now() / 1000) + secondsAhead;
    const digest = createHash('blake2b512').update(body).digest('base64');
    const signed = `(created): ${created}\n(expires): ${created + 60}\ndigest: BLAKE-512=${digest}`;
    const signature = sign(null, Buffer.from(signed), privateKey).toString('base64');
    const authorization = `Signature keyId="shop.test|ed25519",algorithm="ed25519",created="${created}",expires="${created + 60}",signature="${signature}"`;
    return (await participant.post('on_search', body, { authorization })).body.error?.message;
  }
  expect(await post(395)).toMatch(/created 3\d\d s in the future/);
  expect(await post(-7260)).toMatch(/expired: that was 2 hours ago/);
  expect(await post(0)).toBeUndefined();
  const refusal = { code: 'INVALID_SIGNATURE', http_status: 401, fails_run: true, payload: body };
  expect((await status()).refusals).toMatchObject([refusal, refusal]);
});

test.each([
  [{ domain: 'mobility' }, 'CONTEXT_MISMATCH $.context.domain'],
  [{ bap_id: 'other.test' }, 'CONTEXT_MISMATCH $.context.bap_id'],
  [{ timestamp: '2020-01-01T00:00:00Z' }, 'TIMESTAMP_SKEWED $.context.timestamp'],
])("a Beckn flow of the user's own is checked too: %o", async (fields, place) => {
  const { participant, proceed, replyTo, status } = await newRun();
  await proceed();
  const reply = replyTo('on_search');
  inContext(fields)(reply);
  expect((await participant.post('on_search', reply)).body.error.code).toBe('VALIDATION_ERROR');
  expect(placesOf((await status()).findings)).toEqual([place]);
});
