import { join } from 'node:path';
import { expect, test } from 'vitest';
import { DOMAIN, writeBuild } from '../../../test/ondc-build.js';
import { startSeller } from '../../../test/ondc-seller.js';
import { followNext } from '../../../test/participant.js';
import { newCli } from '../../cli/test/cli.js';
import { connectMcp, connectMcpOverHttp } from '../../cli/test/mcp-client.js';
import { startServer } from '../../cli/test/server.js';

const BUILD = { domain: DOMAIN, version: '2.0.0', usecase: 'LOOSE TEA', auto_advance: false };

async function withSpecs() {
  const cli = newCli();
  writeBuild(join(cli.home, 'specs'));
  await cli.run('confer', 'config', 'set', 'flows.folders', 'specs');
  await cli.run('confer', 'config', 'set', 'flows.listen', '0');
  return cli;
}
const readerOf =
  ({ client }) =>
  async (uri) =>
    JSON.parse((await client.readResource({ uri })).contents[0].text);

test('an agent plays either side of a published flow by following next, and scripts need the setting', async () => {
  const cli = await withSpecs();
  const { call } = await connectMcp(cli);
  const { base_url: base } = await call('receiver_start');
  const open = (np_type, party) =>
    call('session_create', { ...BUILD, np_type, subscriber_url: `${base}/${DOMAIN}/2.0.0/${party}` });
  const sessions = [await open('BPP', 'seller'), await open('BAP', 'buyer')];
  const runs = sessions.map(({ session }) => ({ session_id: session.session_id, flow_id: 'With_Forms_(twice)' }));
  for (const run of runs) await call('flow_start', run);
  expect(await Promise.all(runs.map((run) => followNext(call, run)))).toMatchObject([
    { passed: true },
    { passed: true },
  ]);

  const scripted = { ...runs[0], flow_id: 'Scripted' };
  const config = await call('catalog_load_flow_config', scripted);
  expect(config).toMatchObject({
    meta: { domain: DOMAIN, use_case_id: 'LOOSE TEA' },
    needs_scripts: true,
    runs_scripts: false,
    steps: [
      { actor: 'mock', input_names: ['item', 'pin'], has: { generate: true, form_html: false } },
      { response_for: 'select' },
    ],
  });
  await expect(call('flow_start', scripted)).rejects.toMatchObject({
    hint: expect.stringContaining('flows.scriptFolders'),
  });
  await cli.run('confer', 'config', 'set', 'flows.scriptFolders', 'specs');
  await call('flow_start', scripted);
  const { payload_id } = await call('flow_proceed', { ...scripted, inputs: { item: 'T5' }, dry_run: true });
  const read = { session_id: scripted.session_id, payload_id, jsonpath: '$..items[0].id' };
  expect((await call('record_get_payload', read)).payload).toEqual(['T5']);
});

test("the resources show a user's own sessions, and the prompts name only tools that there are", async () => {
  const [server, seller] = [await startServer(await withSpecs()), await startSeller()];
  const as = async (user) =>
    connectMcpOverHttp({ url: server.url, token: (await server.newToken(user, '--write')).token }, { sdk: '1.x' });
  const [ana, ben] = [await as('ana'), await as('ben')];
  const { session } = await ana.call('session_create', { ...BUILD, np_type: 'BPP', subscriber_url: seller.url });
  const { session_id } = session;
  const { transaction_id } = await followNext(ana.call, { session_id, flow_id: 'Order' });

  const read = readerOf(ana);
  expect((await read('ondc://builds')).builds).toContainEqual(expect.objectContaining({ domain: DOMAIN }));
  expect(await read(`ondc://session/${session_id}`)).toEqual({ session });
  const transaction = await read(`ondc://txn/${session_id}/${transaction_id}`);
  expect(transaction).toMatchObject({
    flow_id: 'Order',
    np_type: 'BPP',
    latest_action: 'on_status',
    entries: { length: 7 },
  });
  const payloadUri = `ondc://payload/${transaction.entries[0].payloadId}`;
  expect(await read(payloadUri)).toMatchObject({
    transaction_id,
    http_status: 200,
    body: { context: seller.received[0].context },
  });
  await expect(readerOf(ben)(payloadUri)).rejects.toThrow('there is no payload');
  await expect(readerOf(ben)(`ondc://txn/${session_id}/${transaction_id}`)).rejects.toThrow('there is no flow session');

  for (const [name, party] of [
    ['mock_buyer', 'BPP'],
    ['mock_seller', 'BAP'],
  ]) {
    const { text } = (await ana.client.getPrompt({ name })).messages[0].content;
    expect(text).toContain(`np_type "${party}"`);
    expect(ana.tools.map((tool) => tool.name)).toEqual(
      expect.arrayContaining(text.match(/\b(flow|catalog|session|record)_\w+/g)),
    );
  }
});
