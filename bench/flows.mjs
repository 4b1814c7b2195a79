import assert from 'node:assert/strict';
import { parseFlow, project } from '../packages/flow/dist/index.js';
import { median, report, timed } from './harness.mjs';

const RUNS = 31;
const pair = (key, type = key) => [
  { key, type, owner: 'BAP', pair: `on_${key}` },
  { key: `on_${key}`, type: `on_${type}`, owner: 'BPP' },
];
const TYPES = ['search', 'select', 'init', 'confirm', 'status'];
const short = TYPES.flatMap((type) => pair(type));
const either = (at, type) => (at % 2 ? `on_${type}` : type);

/** Each shape gives its flow, the action and message of its Nth exchange, and what must come of it. */
const shapes = (size) => ({
  long: {
    flow: { sequence: Array.from({ length: size / 2 }, (_, at) => pair(`step_${at}`, TYPES[at % 5])).flat() },
    call: (at) => [either(at, TYPES[(at >> 1) % 5]), at >> 1],
    check: (status) => status.passed,
  },
  duplicated: {
    flow: { sequence: short },
    call: (at) => [short[at % 10].type, (at % 10) >> 1],
    check: (status) => status.passed && status.sequence[0].payload_ids.length === size / 10,
  },
  missed: {
    flow: { sequence: short },
    call: (at) => [at % 2 ? 'on_status' : 'unknown', at],
    check: (status) => status.missed_steps.length === size,
  },
  'paired extras': {
    flow: { sequence: short, extraSequence: pair('track') },
    call: (at) => [either(at, 'track'), at >> 1],
    check: (status) => status.extra_steps.filter((row) => row.status === 'COMPLETE').length === size,
  },
});

/** The time of the projection over that of parsing the same exchanges, which are fresh for each run. */
export default function flows(size = '10000') {
  for (const [name, { flow: definition, call, check }] of Object.entries(shapes(Number(size)))) {
    const flow = parseFlow({ id: name, ...definition });
    const text = JSON.stringify(Array.from({ length: Number(size) }, (_, at) => exchangeOf(at, ...call(at))));
    const [parses, projections] = [[], []];
    for (let run = 0; run < RUNS; run++) {
      let [exchanges, status] = [];
      parses.push(timed(() => (exchanges = JSON.parse(text))));
      projections.push(timed(() => (status = project(flow, { mock_role: 'BAP', exchanges }))));
      assert(check(status), `${name} gives a wrong status`);
    }
    report(`${name}, ${size} exchanges`, median(projections) / median(parses), 'x JSON.parse');
  }
}

function exchangeOf(at, action, message) {
  const uuid = (number, kind) => `${number.toString(16).padStart(8, '0')}-${kind}-4000-8000-000000000000`;
  return {
    entryType: 'API',
    action,
    messageId: uuid(message, 'aaaa'),
    direction: action.startsWith('on_') ? 'inbound' : 'outbound',
    response: { message: { ack: { status: 'ACK' } } },
    payloadId: uuid(at, 'bbbb'),
    timestamp: new Date(1.7e12 + at * 1000).toISOString(),
    seq: at + 1,
  };
}
