import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { DOMAIN, FLOWS, form, pair, step, writeBuild } from '../../../test/ondc-build.js';
import { SELLER_ID, startSeller } from '../../../test/ondc-seller.js';
import { filesBelow, writeFiles } from '../../../test/scratch.js';
import { placesOf, withBuild } from './published-world.js';

const published = async (confer, input) =>
  (await confer.listFlows(input)).flows.filter(({ build }) => build.domain === DOMAIN);

test("a build loads from a clone, its config folder or a part of that, with the index's ids, tags and use cases", async () => {
  const { confer, folder, home, pathOf } = withBuild();
  const build = { domain: DOMAIN, version: '2.0.0', usecase: 'LOOSE TEA' };
  const all = [
    { flow_id: 'Order', description: 'The flow Order', build, tags: ['MANDATORY', 'PRAMAAN'], plays: ['BAP', 'BPP'] },
    { flow_id: 'With_Forms_(twice)', step_count: 8, plays: ['BAP', 'BPP'] },
    { flow_id: 'Sold_Out' },
    { flow_id: 'Scripted', plays: [], plays_with_scripts: ['BAP', 'BPP'] },
  ];
  writeFiles(home, { 'inputs.yaml': 'item: T2\n' });
  for (const place of [
    home,
    folder,
    ...['config', 'config/index.yaml', 'config/flows', 'config/flows/LOOSE TEA'].map((part) => join(folder, part)),
  ]) {
    expect(await published(confer, { folder: place }), place).toMatchObject(all);
    expect(await confer.checkFlows({ targets: [place] }), place).toMatchObject({ ok: true, files: 4, faults: [] });
  }
  expect(await published(confer, { folder: pathOf('Order') })).toMatchObject(all.slice(0, 1));
  expect((await confer.checkFlows({ targets: ['Scripted'] })).roles[0].lacks).toContain(
    'scripts make 1 payload of BAP',
  );
});

test('a build that an editor saved with byte order marks and CRLF runs like any other', async () => {
  const { confer, folder, home } = withBuild();
  const asSaved = (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`;
  for (const file of filesBelow(folder)) writeFileSync(file, asSaved(readFileSync(file, 'utf8')));
  writeFiles(home, { 'inputs.yaml': asSaved('item: T2\ncount: 4\n') });
  const seller = await startSeller();
  const suite = await confer.runFlowSuite({ folder, flows: ['Order'], against: seller.url, inputs: 'inputs.yaml' });
  expect([suite.passed, seller.received[1].message.order.items]).toEqual([true, [{ id: 'T2', count: 4 }]]);
});

test('a list comes from the cache until a file changes, and a damaged cache is made again', async () => {
  const { confer, open, home, folder } = withBuild();
  await published(confer);
  const [cache] = filesBelow(join(home, '.local/share/confer/cache/flows'));
  writeFileSync(cache, readFileSync(cache, 'utf8').replaceAll('The flow Order', 'From the cache'));
  expect((await published(open()))[0].description).toBe('From the cache');
  writeFileSync(cache, '{"format": 1}');
  expect((await published(open()))[0].description).toBe('The flow Order');
  writeBuild(folder, { flows: { Order: { steps: pair('search') } } });
  for (const reader of [confer, open()]) expect(await published(reader)).toMatchObject([{ step_count: 2 }]);
});

test('a faulty config is named with its place, and the others still load and run', async () => {
  const [request, reply] = pair('search');
  const flows = {
    ...FLOWS,
    Owner: { steps: [request, { ...reply, owner: 'seller' }] },
    Bomb: { steps: [] },
    Gone: { steps: [] },
  };
  const { confer, folder, pathOf } = withBuild({ flows });
  const aliases = Array.from({ length: 30 }, (_, at) => `a${at + 1}: &a${at + 1} [*a${at}, *a${at}]`);
  writeFileSync(pathOf('Bomb'), ['a0: &a0 [1]', ...aliases].join('\n'));
  rmSync(pathOf('Gone'));
  expect((await confer.checkFlows({ targets: [folder] })).faults).toMatchObject([
    { file: pathOf('Owner'), line: expect.any(Number), path: 'steps.1.owner' },
    { file: pathOf('Bomb'), message: expect.stringContaining('holds over') },
    { file: pathOf('Gone'), message: expect.stringContaining('cannot be read') },
  ]);
  const suite = await confer.runFlowSuite({ folder, demo: true, tags: ['mandatory'] });
  expect(suite).toMatchObject({ passed: false, totals: { passed: 2, error: 3 } });
});

test.each([
  ['1.2.5', { core_version: '1.2.5', country: 'IND', city: 'std:080' }],
  ['2.0.0', { version: '2.0.0', location: { country: { code: 'IND' }, city: { code: 'std:080' } } }],
])(
  'on core %s, payloads get the context, the ids and the inputs, and go where the seller says',
  async (version, place) => {
    const { confer } = withBuild({ version });
    const seller = await startSeller();
    const inputs = JSON.stringify({ end: 560001, select: { item: 'T9', count: '3' } });
    const result = await confer.runFlow({
      flow: 'Order',
      against: seller.url,
      inputs,
      bap_id: 'buyer.test',
      city: 'std:080',
    });
    const [search, select] = seller.received;
    expect(search.context).toEqual({
      ...place,
      domain: DOMAIN,
      action: 'search',
      bap_id: 'buyer.test',
      bap_uri: expect.stringMatching(/^http:\/\/127.0.0.1:\d+\/ONDC:TEA10\/.*\/buyer$/),
      transaction_id: result.transaction_id,
      message_id: expect.any(String),
      timestamp: expect.any(String),
      ttl: 'PT30S',
    });
    expect(search.message.intent.stops.map(({ code }) => code)).toEqual(['A', '560001']);
    expect(select).toMatchObject({
      context: { bpp_id: SELLER_ID, bpp_uri: `${seller.url}/bpp` },
      message: { order: { items: [{ id: 'T9', count: 3 }] } },
    });
    expect(seller.received.map(({ path }) => path)).toEqual(['/search', '/bpp/select', '/bpp/confirm']);
    const { session_id, transaction_id } = result;
    expect((await confer.flowData({ session_id, transaction_id })).data.providers).toEqual(['P1']);
  },
);

test('names the inputs that no step takes', async () => {
  const lines = [];
  const [{ confer }, seller] = [withBuild({ onProgress: ({ stage }) => lines.push(stage) }), await startSeller()];
  const inputs = JSON.stringify({ itme: 'T9', end: 'C', select: { count: 2, cuont: 3 }, selcet: { item: 'T9' } });
  await confer.runFlow({ flow: 'Order', against: seller.url, inputs });
  expect(lines).toContain('no step takes itme, select.cuont, selcet; the inputs are city_code, end, item, count');
});

test("a seller's URI on another origin is not followed", async () => {
  const [{ confer }, other] = [withBuild(), await startSeller()];
  const seller = await startSeller({
    spoil: { on_search: ({ context }) => void Object.assign(context, { bpp_uri: other.url }) },
  });
  const result = await confer.runFlow({ flow: 'Order', against: seller.url });
  expect([result.passed, placesOf(result.warnings), other.received]).toEqual([
    true,
    ['FOREIGN_URI $.context.bpp_uri'],
    [],
  ]);
  expect(seller.received[1].path).toBe('/select');
});

test("a search may get several replies, and another seller's completes no later step", async () => {
  const flows = {
    Browse: { steps: [...pair('search'), step('on_search', { id: 'news', unsolicited: true })] },
    Find: { steps: pair('search') },
  };
  const { confer } = withBuild({ flows });
  const copy = (payload, fields) => ({ ...payload, context: { ...payload.context, ...fields } });
  const rival = { bpp_id: 'rival.test', bpp_uri: 'http://127.0.0.1:9' };
  const seller = await startSeller({
    spoil: { on_search: (payload) => [copy(payload, rival), copy(payload, { message_id: 'news' })] },
  });
  const browsed = await confer.runFlow({ flow: 'Browse', against: seller.url, bpp_id: SELLER_ID });
  expect(browsed).toMatchObject({
    passed: true,
    refusals: [],
    sequence: [{}, { payload_ids: { length: 2 } }, { message_id: 'news' }],
  });

  const faulty = await startSeller({ spoil: { on_search: (payload) => [copy(payload, { ...rival, domain: 'x' })] } });
  const found = await confer.runFlow({ flow: 'Find', against: faulty.url });
  expect([found.passed, placesOf(found.findings)]).toEqual([false, ['CONTEXT_MISMATCH $.context.domain']]);
});

test("fills in a seller's forms under a repeated key, as a browser would", async () => {
  const page = `<form action="/submit"><input type="hidden" name="csrf" value="t1"><select><option>x</option></select>
    <input type="hidden" name="page" value="2"><textarea name="off" disabled>y</textarea><input name="street" required>
    <input type="checkbox" name="with" value="milk" checked><input type="checkbox" name="with" value="lemon">
    <input type="checkbox" name="with" value="sugar" checked><fieldset disabled><input name="no" value="1"></fieldset>
    <select name="size"><option disabled>Choose</option><option>S</option><option>L</option></select>
    <select name="days" multiple><option selected>Mo</option><option>Tu</option><option selected>We</option></select></form>`;
  const [{ confer }, seller] = [withBuild(), await startSeller({ page })];
  const inputs = JSON.stringify({ 'address#2': { street: 'Hill' } });
  const result = await confer.runFlow({ flow: 'With_Forms_(twice)', against: seller.url, inputs });
  expect([result.passed, result.sequence.map(({ key }) => key).join(' ')]).toEqual([
    true,
    'select on_select address select#2 on_select#2 address#2 confirm on_confirm',
  ]);
  const sent = (street) => `csrf=t1&page=2&with=milk&with=sugar&size=S&days=Mo&days=We&street=${street}`;
  expect(seller.submissions).toEqual([sent('sample'), sent('Hill')]);
  expect(seller.received.at(-1).message.order.xinput.form_response.submission_id).toBe('sub-2');
});

test("a callback may overtake the seller's answer to its form", async () => {
  const steps = [...pair('select'), form('address'), step('on_status', { unsolicited: true })];
  const { confer } = withBuild({ flows: { Reported: { steps } } });
  const seller = await startSeller({ page: '<form action="/submit"><input name="street"></form>', reportsForm: true });
  expect(await confer.runFlow({ flow: 'Reported', against: seller.url })).toMatchObject({ passed: true, refusals: [] });
});

test("as the seller, Confer links to its own copy of the config's form, also where the sample has no link", async () => {
  const { confer, home } = withBuild();
  const result = await confer.runFlow({ flow: 'With_Forms_(twice)', demo: true, role: 'BPP', payloads: 'out' });
  const files = readdirSync(result.payloads_folder);
  expect([result.passed, files]).toEqual([
    true,
    [
      '01-select.json',
      '02-on_select.json',
      '03-select.json',
      '04-on_select.json',
      '05-confirm.json',
      '06-on_confirm.json',
    ],
  ]);
  expect(result.payloads_folder).toBe(join(home, 'out/ONDC_TEA10_2.0.0_LOOSE_TEA/With_Forms_(twice)'));
  const [first, second] = [files[1], files[3]].map(
    (name) => JSON.parse(readFileSync(join(result.payloads_folder, name), 'utf8')).message.order,
  );
  expect(second.items[0].xinput.form.url).toContain('/forms/ONDC:TEA10/address%232?');
  expect(await (await fetch(first.xinput.form.url)).text()).toMatch(
    /^<h1>Address<\/h1><form method="POST" action="http:[^"]*\/address\/submit\?[^"]*&amp;/,
  );
});

test('lists earlier attempts, and each exchange with its answer and its request', async () => {
  const [{ confer, start, clock }, seller] = [withBuild(), await startSeller()];
  const { run, session } = await start('Sold_Out', seller);
  const { transaction_id, payload_id } = await confer.proceedFlow(run);
  await vi.waitFor(() => expect(seller.answers).toHaveLength(1), 20_000);
  await confer.restartFlow({ ...run, reason: 'again' });
  await fetch(`${session.callback_url}/on_select`, { method: 'POST', body: '<html>' });
  expect(await confer.flowStatus(run)).toMatchObject({
    earlier_attempts: [{ attempt: 1, transaction_id, steps_done: 2, findings: 0, abandoned: { reason: 'again' } }],
    refusals: [{ message: 'the body is not JSON', payload: '<html>', fails_run: false }],
  });
  const accepted = { ack: 'ACK', http_status: 200, answer: { message: { ack: { status: 'ACK' } } } };
  expect((await confer.flowStatus({ ...run, transaction_id, exchanges: true })).exchanges).toMatchObject([
    { step_key: 'select', direction: 'outbound', payload_id, ...accepted },
    { step_key: 'on_select', direction: 'inbound', request_payload_id: payload_id, ...accepted },
  ]);
  clock.ahead = 49 * 3600_000;
  expect(await confer.flowStatus(run)).toMatchObject({ flow_status: 'BLOCKED', ended: { reason: 'session_expired' } });
});

test("checks a payload against the build's schema and context outside a run", async () => {
  const { confer, start } = withBuild();
  const { session_id } = (await start('Order', { url: 'http://127.0.0.1:9' })).run;
  const { payload_id } = await confer.proceedFlow({ session_id, flow_id: 'Order', inputs: {}, dry_run: true });
  const { payload } = await confer.flowPayload({ session_id, payload_id });
  expect(await confer.validatePayload({ session_id, payload })).toMatchObject({
    status: 'valid',
    checked: ['L0', 'context'],
  });
  const { findings } = await confer.validatePayload({
    session_id,
    payload: { context: { ...payload.context, domain: '' }, message: {} },
  });
  expect(placesOf(findings)).toEqual(['SCHEMA_VIOLATION $.message.intent', 'CONTEXT_MISSING $.context.domain']);
  const bare = await confer.validatePayload({ session_id, payload: { context: payload.context } });
  expect(placesOf(bare.findings)).toEqual(['MESSAGE_MISSING $.message']);
});
