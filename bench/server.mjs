import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { newCluster, sql } from '../test/postgres-cluster.mjs';
import { median, newBench, report } from './harness.mjs';

const SMALL = 1000;
const CLIENTS = 32;
const SECONDS = 10;
const MESSAGES = 8;
const hex = (text) => createHash('md5').update(text).digest('hex');
const idOf = (number) => hex(`session ${number}`).replace(/(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
const COMMON = Array.from({ length: 5000 }, (_, at) =>
  hex(`word ${at}`)
    .replace(/\d/g, (digit) => 'ghiklmnors'[digit])
    .slice(0, 4 + (at % 6)),
);
/** Each is in one session. */
const rareWord = (number) => `fix${hex(`rare ${number}`).slice(0, 9)}`;

/** Word frequencies fall off as in prose, and the vocabulary grows with the sessions. */
function sessionOf(number) {
  let state = number + 1;
  const word = () => {
    state = (state * 48_271) % 2_147_483_647;
    return COMMON[Math.floor(COMMON.length ** (state / 2_147_483_647)) - 1];
  };
  const messages = Array.from({ length: MESSAGES }, (_, at) => ({
    role: at % 2 ? 'assistant' : 'user',
    text: [
      ...Array.from({ length: 25 }, word),
      at === 3 ? rareWord(number) : '',
      at === 5 ? hex(`hash ${number}`) : '',
    ].join(' '),
    timestamp: null,
    tools: [],
    paths: [],
  }));
  const facts = { kind: 'claude', id: idOf(number), name: `Session ${number}`, isTitled: true, archived: false };
  const place = { cwd: `/work/project-${number % 50}`, updatedAt: new Date(1.7e12 + number * 60_000).toISOString() };
  return { ...facts, ...place, base: null, from: 0, messages, revision: 'r', digest: 'd', priorDigest: '' };
}

async function filled(bench, env, sessions) {
  const { token } = bench.json('confer', ['token', 'create', 'bench', '--write'], { env });
  const server = await bench.serve(['--rate-limit', '100000'], env);
  async function call(operation, input) {
    const headers = { authorization: `Bearer ${token}` };
    const response = await fetch(`${server.url}/v1/${operation}`, {
      method: 'POST',
      headers,
      body: JSON.stringify(input),
    });
    if (!response.ok) throw new Error(await response.text());
    return response.json();
  }
  let next = 0;
  async function pushing() {
    while (next < sessions) {
      const changes = Array.from({ length: Math.min(250, sessions - next) }, () => sessionOf(next++));
      await call('receivePush', { origin: '0'.repeat(16), machine: 'bench', changes });
    }
  }
  await Promise.all([pushing(), pushing()]);
  // As autovacuum does within a minute.
  if (env.CONFER_DATABASE_URL) await sql(env.CONFER_DATABASE_URL, 'VACUUM ANALYZE');
  return { ...server, call };
}

async function elapsed(work) {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

async function findRare({ call }, number) {
  assert.equal((await call('searchSessions', { query: rareWord(number) })).hits[0].sessionId, idOf(number));
}

/** Each client lists, searches and reads in turn, with no pause. The floor is one client asking who it is. */
async function load(name, server) {
  const floors = [];
  for (let turn = 0; turn < 200; turn++) floors.push(await elapsed(() => server.call('viewer', {})));
  const requests = [
    () => server.call('listSessions', { limit: 20 }),
    (number) => findRare(server, number),
    (number) => server.call('readSession', { session: idOf(number) }),
  ];
  const [times, deadline] = [[], performance.now() + SECONDS * 1000];
  let [turn, errors] = [0, 0];
  async function client() {
    while (performance.now() < deadline)
      times.push(await elapsed(() => requests[turn % 3](turn++ % SMALL).catch(() => errors++)));
  }
  await Promise.all(Array.from({ length: CLIENTS }, client));
  times.sort((a, b) => a - b);
  console.log(
    `${name}, ${CLIENTS} clients: ${times.length} requests, ${errors} errors; the floor is ${median(floors).toFixed(1)} ms`,
  );
  for (const share of [50, 99]) {
    const time = times[Math.floor((times.length * share) / 100)];
    report(`  p${share} (${time.toFixed(0)} ms)`, time / median(floors), 'x floor');
  }
}

export default async function server(size = '100000') {
  const [bench, cluster, servers] = [newBench(), await newCluster(), []];
  try {
    servers.push(await filled(bench, {}, SMALL));
    await load(`SQLite, ${SMALL} sessions`, servers[0]);
    for (const sessions of [SMALL, Number(size)]) {
      const env = { CONFER_DATABASE_URL: await cluster.newDatabase(`bench${servers.length}`) };
      servers.push(await filled(bench, env, sessions));
      await load(`PostgreSQL, ${sessions} sessions`, servers.at(-1));
    }
    // The two take turns, and each search is for another word.
    const times = [[], []];
    for (let turn = 0; turn < 201; turn++) {
      for (const at of [0, 1])
        times[at].push(await elapsed(() => findRare(servers[at + 1], (turn * 487) % (at ? Number(size) : SMALL))));
    }
    report(
      `rare word, ${size} over ${SMALL} sessions (${median(times[0]).toFixed(1)} ms)`,
      median(times[1]) / median(times[0]),
      'x',
    );
    report(
      `a word in nearly all ${size}`,
      (await elapsed(() => servers[2].call('searchSessions', { query: COMMON[0] }))) / median(times[1]),
      'x rare',
    );
    const query = `${COMMON[0]} ${rareWord(7)}`;
    report(
      'that and a rare word',
      (await elapsed(() => servers[2].call('searchSessions', { query }))) / median(times[1]),
      'x rare',
    );
  } finally {
    for (const running of servers) await running.stop();
    await cluster.remove();
  }
}
