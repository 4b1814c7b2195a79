import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { startParticipant } from '../../../test/participant.js';
import { writeFiles } from '../../../test/scratch.js';
import { newCli } from './cli.js';

const PING = `id: ping
sequence:
  - key: ask
    type: ask
    owner: BAP
    pair: answer
  - key: answer
    type: on_ask
    owner: BPP
`;
const runArgs = (url, ...more) => ['confer', 'flow', 'run', 'retail_order', '--against', url, '--listen', '0', ...more];

/** Confer says where it listens before it sends. */
function start(cli, participant, args) {
  const running = cli.start(args);
  running.stderr.on('data', (text) => {
    participant.callbackUrl ||= /callbacks go to (\S+)/.exec(text)?.[1] ?? '';
  });
  return running;
}

test.each(['retail_order', 'render_job'])('the demo of %s passes, and stores nothing', async (flow) => {
  const cli = newCli();
  const { exitCode, stdout } = await cli.run('confer', 'flow', 'run', flow, '--demo');
  expect([exitCode, stdout]).toEqual([0, expect.stringMatching(/: passed\n.*\nside /s)]);
  expect(existsSync(cli.conferHome)).toBe(false);
});

test('runs a flow against a participant, writes JUnit, and shows it again', async () => {
  const [cli, participant] = [newCli(), await startParticipant('retail_order', 'BPP')];
  writeFiles(cli.home, { 'in.yaml': '\ufeffitem_id: tea-1\r\naddress:\r\n  street: 2 Hill\r\n' });
  const args = runArgs(participant.url, '--inputs', 'in.yaml', '--extra', 'track', '--junit', 'out/flow.xml');
  const { exitCode, stdout } = await start(cli, participant, args);
  expect(exitCode).toBe(0);
  expect(participant.received[1].body.message.order.items).toEqual([
    { id: 'tea-1', quantity: { selected: { count: 1 } } },
  ]);
  expect(participant.submissions[0]).toEqual({ token: 't1', street: '2 Hill', postcode: '560001' });
  expect(readFileSync(join(cli.home, 'out/flow.xml'), 'utf8')).toContain('tests="11" failures="0"');
  expect((await cli.shell(/again: (.*)/.exec(stdout)[1])).stdout).toMatch(
    /passed.*9 +on_confirm +on_confirm +BPP +COMPLETE/s,
  );
  expect((await cli.json('confer', 'flow', 'status')).runs).toMatchObject([{ passed: true }]);
});

test('plays the answering side, and fails a run that completes with a finding', async () => {
  const [cli, participant] = [newCli(), await startParticipant('retail_order', 'BAP')];
  participant.spoils = 'init';
  const running = start(cli, participant, runArgs(participant.url, '--role', 'bpp', '--json'));
  await vi.waitFor(() => expect(participant.callbackUrl).not.toBe(''), 30_000);
  void participant.open();
  const { exitCode, stdout } = await running;
  expect([exitCode, JSON.parse(stdout)]).toMatchObject([
    1,
    { flow_status: 'COMPLETE', missed_steps: [{ code: 'REFUSED' }] },
  ]);
});

test('names what is missing before it sends', async () => {
  const [cli, participant] = [newCli(), await startParticipant('retail_order', 'BPP')];
  const lacking = await cli.run(...runArgs(participant.url));
  expect([lacking.exitCode, lacking.stderr]).toEqual([
    1,
    expect.stringContaining('step select needs the input item_id'),
  ]);
  writeFiles(cli.home, { 'ping.yaml': PING });
  const bare = await cli.run('confer', 'flow', 'run', 'ping.yaml', '--against', participant.url);
  expect([bare.exitCode, bare.stderr]).toEqual([1, expect.stringContaining('step ask has no payload template')]);
  expect(participant.received).toEqual([]);
});

test.each(['silent', 'hang', 'refuse', 'gone'])(
  'a participant that is %s fails the run, in JUnit too',
  async (kind) => {
    const [cli, participant] = [newCli(), await startParticipant('retail_order', 'BPP', { isSilent: true })];
    if (kind === 'gone') participant.stop();
    else if (kind !== 'silent') participant.once.search = kind;
    const args = runArgs(
      participant.url,
      '--inputs',
      '{"item_id": "a"}',
      '--timeout',
      '2',
      '--junit',
      'f.xml',
      '--json',
    );
    const { exitCode, stdout } = await cli.run(...args);
    const stopped = { silent: '2 s passed', hang: '2 s passed', refuse: 'not accepted', gone: 'ECONNREFUSED' }[kind];
    expect([exitCode, JSON.parse(stdout).timed_out]).toEqual([1, stopped.endsWith('passed')]);
    expect(readFileSync(join(cli.home, 'f.xml'), 'utf8')).toMatch(new RegExp(`<failure message="[^"]*${stopped}`));
  },
);

test('check gives each fault its place, and list leaves a faulty file out', async () => {
  const cli = newCli();
  writeFiles(cli.home, {
    'flows/good.YAML': `\ufeff\r\n${PING.replace('BAP', 'bap').replaceAll('\n', '\r\n')}`,
    'flows/legacy.yaml': Buffer.from(`# café\n${PING}`, 'latin1'),
    'flows/owner.yaml': `${PING.replace('BPP', 'seller')}    manual: yes\n`,
    'flows/case.json': '{\n\t"id": "a",\n\t"Sequence": []\n}',
    'flows/comment.json': '{\n  // mine\n  "id": "a"\n}',
    'flows/broken.yml': 'id: a\nsequence: [\n',
    'flows/deep.json': `{"id": "a", "x": ${'['.repeat(100_000)}${']'.repeat(100_000)}}`,
    'flows/parts.yaml': `${PING}    payload: { a: '{{input.x}}' }\n    schema: { $ref: other.json }\n    save: { a: 'message..[' }\n`,
  });
  const { exitCode, stdout } = await cli.run('confer', 'flow', 'check', 'flows');
  expect(exitCode).toBe(1);
  for (const part of [
    'owner.yaml:9:12: error: sequence.1.owner: must be BAP or BPP, not "SELLER"',
    'owner.yaml:10:13: warning: sequence.1.manual: is neither true nor false',
    'legacy.yaml: error: cannot be read: it is not UTF-8',
    'case.json:3:14: error: Sequence: must be spelled sequence',
    'comment.json:2:3: error: JSON allows no comments',
    'broken.yml:3:1: error: is not valid JSON or YAML',
    'is nested more than 64 levels deep',
    'parts.yaml:10:19: error: sequence.1.payload.a: {{input.x}} must start with',
    'parts.yaml:11:13: error: sequence.1.schema',
    'parts.yaml:12:16: error: sequence.1.save.a',
    '1 usable flow in 8 files',
  ])
    expect(stdout).toContain(part);
  await cli.run('confer', 'config', 'set', 'flows.folders', 'flows');
  const { flows, warnings } = await cli.json('confer', 'flow', 'list');
  expect([flows.map(({ flow_id }) => flow_id), warnings.length]).toEqual([['ping', 'render_job', 'retail_order'], 7]);
});

test('replay gives the status of a log, and exits 1 for a definition or a log at fault', async () => {
  const cli = newCli();
  const replay = (log) => cli.start(['confer', 'flow', 'replay', '-', '--json'], { input: JSON.stringify(log) });
  const flow = { id: 'a', sequence: [{ key: 'k', type: 'ask', owner: 'BAP' }] };
  expect(JSON.parse((await replay({ flow, mock_role: 'bpp' })).stdout).next).toMatchObject({
    outcome: 'WAITING',
    tool: 'flow_await',
  });
  for (const [log, cause] of [
    [{ flow: { id: 'a', sequence: [{ key: 'k', type: 'ask' }] }, mock_role: 'BAP' }, 'sequence.0.owner'],
    [{ flow, mock_role: 'buyer' }, 'mock_role must be BAP or BPP'],
    [{ flow, mock_role: 'BAP', exchanges: [{ entryType: 'API' }] }, 'exchanges.0.action'],
  ]) {
    const { exitCode, stdout } = await replay(log);
    expect([exitCode, JSON.parse(stdout).error.message]).toEqual([1, expect.stringContaining(cause)]);
  }
});
