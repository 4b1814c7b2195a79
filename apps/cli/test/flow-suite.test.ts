import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { FLOWS, writeBuild } from '../../../test/ondc-build.js';
import { SELLER_ID, startSeller } from '../../../test/ondc-seller.js';
import { newCli } from './cli.js';

function withSpecs(build) {
  const cli = newCli();
  writeBuild(join(cli.home, 'specs'), build);
  return {
    cli,
    read: (name) => readFileSync(join(cli.home, name), 'utf8'),
    suite: (...args) => cli.run('confer', 'flow', 'suite', 'specs/config', ...args),
  };
}

test('a demo suite skips what needs scripts until it may run them, and stores no run', async () => {
  const { cli, read, suite } = withSpecs();
  const without = await suite('--demo', '--junit', 'out/all.xml');
  expect([without.exitCode, without.stdout]).toEqual([
    1,
    expect.stringMatching(/skipped 1 flow: .*--scripts.*3 of 4 flows passed/s),
  ]);
  expect(without.stderr).toContain('[1/4] Order passed');
  expect(read('out/all.xml')).toMatch(/<testsuites tests="18" failures="0" errors="0" skipped="1"/);

  const { exitCode, stdout } = await suite('--demo', '--scripts', '--json');
  const flows = Object.keys(FLOWS).map((flow_id) => ({ flow_id, passed: true }));
  expect([exitCode, JSON.parse(stdout)]).toMatchObject([0, { passed: true, flows }]);
  expect(existsSync(join(cli.conferHome, 'journal'))).toBe(false);
  expect((await cli.run('confer', 'flow', 'check', 'specs')).stdout).toMatch(
    /Order +BAP, BPP\n.*Scripted +BAP, BPP with --scripts\n/s,
  );
});

test('a suite against a seller writes one JUnit file and the payloads, and goes on after a failure', async () => {
  const { cli, read, suite } = withSpecs({
    flows: { Order: FLOWS.Order, Sold_Out: { ...FLOWS.Sold_Out, tags: ['MANDATORY'] }, Scripted: FLOWS.Scripted },
  });
  const seller = await startSeller({
    spoil: { on_search: ({ context }) => void Object.assign(context, { bpp_uri: undefined, note: '<&>' }) },
  });
  const ids = ['--bap-id', 'buyer.test', '--bpp-id', SELLER_ID, '--city', 'std:080'];
  const { exitCode, stdout } = await suite(
    '--tag',
    'MANDATORY',
    '--against',
    seller.url,
    '--listen',
    '0',
    ...ids,
    '--junit',
    'f.xml',
    '--payloads',
    'out',
  );
  expect([exitCode, stdout]).toEqual([
    1,
    expect.stringMatching(/failed: Order\n.*bpp_uri.*1 of 2 flows passed, 1 failed/s),
  ]);
  expect(read('f.xml')).toMatch(
    /name="refused call 1: MALFORMED_CONTEXT"><failure [^>]*>\{"context".*"note":"&#60;&#38;&#62;".*<testsuite name="Sold_Out" tests="2" failures="0"/s,
  );

  const folder = 'out/ONDC_TEA10_2.0.0_LOOSE_TEA/Sold_Out';
  expect(readdirSync(join(cli.home, folder))).toEqual(['01-select.json', '02-on_select.json']);
  expect(JSON.parse(read(`${folder}/01-select.json`)).context).toMatchObject({
    bap_id: 'buyer.test',
    bpp_id: SELLER_ID,
    location: { city: { code: 'std:080' } },
  });
  expect((await cli.shell(/confer flow status \w+/.exec(stdout)[0])).stdout).toMatch(
    /ended \(refused_callback\).*1 refused call:.*\{"context"/s,
  );
});

test('names a tag or a folder that gives no flow', async () => {
  const { cli, suite } = withSpecs();
  expect((await suite('--demo', '--tag', 'MANDATARY')).stderr).toMatch(
    /none has the tag "MANDATARY".*MANDATORY, PRAMAAN/s,
  );
  expect((await cli.run('confer', 'flow', 'suite', 'specs/config/docs', '--demo')).stderr).toContain('holds no flow');
});

test('a run whose command was killed has ended', async () => {
  const { cli } = withSpecs();
  const seller = await startSeller({ spoil: { on_search: () => new Promise(() => {}) } });
  const running = cli.start([
    'confer',
    'flow',
    'suite',
    'specs',
    '--flow',
    'Order',
    '--against',
    seller.url,
    '--listen',
    '0',
  ]);
  await vi.waitFor(() => expect(seller.received).toHaveLength(1), 30_000);
  running.kill('SIGKILL');
  await running;
  expect((await cli.json('confer', 'flow', 'status')).runs).toMatchObject([
    { flow_status: 'BLOCKED', ended: { reason: 'killed' } },
  ]);
});
