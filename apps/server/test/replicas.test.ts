import { once } from 'node:events';
import { createServer, request } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { followNext, startParticipant } from '../../../test/participant.js';
import { startPostgres } from '../../../test/postgres.js';
import { newCli } from '../../cli/test/cli.js';
import { startServer } from '../../cli/test/server.js';
import { eventually } from '../../cli/test/team.js';

const postgres = startPostgres();
const OPERATIONS = {
  flow_get_status: 'flowStatus',
  flow_proceed: 'proceedFlow',
  flow_await: 'awaitFlow',
  form_fetch: 'fetchForm',
  form_submit: 'submitForm',
};

/** Two replicas behind a balancer that uses the first until it is dead. `before` may hold an answer up, or lose it. */
async function newCluster(context) {
  const env = { CONFER_DATABASE_URL: await postgres.newDatabase(context) };
  const hooks = { at: 0, before: async (_path) => 'pass' };
  const balancer = createServer((incoming, outgoing) => {
    const forwarded = request(
      replicas[hooks.at].url + incoming.url,
      { method: incoming.method, headers: incoming.headers, agent: false },
      async (answer) => {
        if ((await hooks.before(incoming.url)) === 'lose') outgoing.destroy();
        else answer.pipe(outgoing.writeHead(answer.statusCode, answer.headers));
      },
    );
    incoming.pipe(forwarded.on('error', () => outgoing.writeHead(502).end('{}')));
  });
  await once(balancer.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => balancer.close().closeAllConnections());
  const url = `http://127.0.0.1:${balancer.address().port}`;
  const replicas = await Promise.all([0, 1].map(() => startServer(newCli(), { env, args: ['--public-url', url] })));
  const breakages = {
    'a replica is killed': async () => {
      hooks.at = 1;
      await replicas[0].stop('SIGKILL');
    },
    'the database crashes': () => postgres.crash(),
  };
  return { url, replicas, hooks, breakages };
}

async function beginFlow(replica, role, options) {
  const participant = await startParticipant('retail_order', role, options);
  const { session_id, callback_url } = (await replica.call('createFlowSession', participant.session)).session;
  participant.callbackUrl = callback_url;
  const run = { session_id, flow_id: 'retail_order' };
  await replica.call('startFlow', run);
  return { participant, run };
}

test('a wait on one replica wakes on a callback to the other, and the flow ends there', async (context) => {
  const { replicas } = await newCluster(context);
  const { participant, run } = await beginFlow(replicas[0], 'BAP');
  const waiting = replicas[1].call('awaitFlow', { ...run, after_seq: 0 });
  void participant.open();
  expect((await waiting).event).toMatchObject({ kind: 'INBOUND', action: 'search' });
  expect((await followNext((tool, input) => replicas[1].call(OPERATIONS[tool], input), run)).passed).toBe(true);
});

test.for(['a replica is killed', 'the database crashes'])(
  'callbacks are neither lost nor doubled when %s',
  async (breakage, context) => {
    const { replicas, hooks, breakages } = await newCluster(context);
    const flows = [];
    for (const role of ['BPP', 'BAP', 'BPP', 'BAP']) flows.push(await beginFlow(replicas[0], role));
    let [calls, broken] = [0, null];
    hooks.before = async () => {
      if (++calls !== 5) return 'pass';
      broken = breakages[breakage]();
      await broken;
      return 'lose';
    };
    async function call(tool, input) {
      let result = null;
      await eventually(async () => {
        result = await replicas[hooks.at].call(OPERATIONS[tool], input);
        expect(result.error?.code).not.toBe('unavailable');
      });
      return result;
    }
    for (const { participant } of flows) void participant.open();
    const statuses = await Promise.all(flows.map(({ run }) => followNext(call, run)));
    expect(broken).not.toBeNull();
    for (const [at, { participant }] of flows.entries()) {
      expect(statuses[at]).toMatchObject({ passed: true });
      // One that was sent again is the same message.
      expect(new Set(participant.received.map(({ raw }) => raw)).size).toBe(4);
    }
  },
  120_000,
);

test.for(['a replica is killed', 'the database crashes'])(
  'a push is neither lost nor doubled when %s',
  async (breakage, context) => {
    const { url, replicas, hooks, breakages } = await newCluster(context);
    const desk = await replicas[1].newMachine('desk', 'ann', '--write');
    const texts = Array.from({ length: 60 }, (_, at) => `message${at} ${'lorem ipsum '.repeat(8000)}`.trim());
    desk.session('long-session').talk(...texts);
    let pieces = 0;
    hooks.before = async (path) => {
      if (!path.endsWith('receivePush') || ++pieces !== 2) return 'pass';
      await breakages[breakage]();
      return 'lose';
    };
    const push = () =>
      desk.start(['confer', 'push', '--project', '/work/shop', '--json'], { env: { CONFER_URL: url } });
    expect((await push()).exitCode).toBe(0);
    const { messages } = await replicas[1].call('readSession', { session: 'long-session', maxTokens: 4_000_000 });
    expect(messages.map(({ text }) => text)).toEqual(texts);
    expect((await replicas[1].call('searchSessions', { query: 'lorem' })).hits).toMatchObject([{ matchCount: 60 }]);
    expect(JSON.parse((await push()).stdout)).toMatchObject({ pushed: [], unchanged: 1 });
  },
  120_000,
);

test('a push that is killed goes on from its last piece', async (context) => {
  const { url, replicas, hooks } = await newCluster(context);
  const desk = await replicas[1].newMachine('desk', 'ann', '--write');
  desk.session('long-session').talk(...Array.from({ length: 40 }, (_, at) => `${at} ${'lorem ipsum '.repeat(8000)}`));
  const push = () => desk.start(['confer', 'push', '--project', '/work/shop', '--json'], { env: { CONFER_URL: url } });
  const first = push();
  hooks.before = async (path) => (path.endsWith('receivePush') && first.kill('SIGKILL') ? 'lose' : 'pass');
  await first;
  hooks.before = async () => 'pass';
  const { total } = await replicas[1].call('readSession', { session: 'long-session', end: 0 });
  expect(total).toBeGreaterThan(0);
  expect(JSON.parse((await push()).stdout).pushed).toMatchObject([{ messages: 40 - total }]);
});
