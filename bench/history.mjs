// A seeded history of three agents, shaped like a real one: a few huge sessions, and most bytes in tool output.
import { closeSync, mkdirSync, openSync, writeSync } from 'node:fs';
import { dirname, join } from 'node:path';

const SESSIONS = 1000;
const LARGEST_BYTES = 100e6;
const OTHER_BYTES = 400e6;
const VOCABULARY = 150_000;

let seed = 2026;
function random() {
  seed ^= seed << 13;
  seed ^= seed >>> 17;
  seed ^= seed << 5;
  return (seed >>> 0) / 2 ** 32;
}

const SOUNDS = [...'bdfgklmnprstvw'].flatMap((consonant) => [...'aeiou'].map((vowel) => consonant + vowel));
export function wordOfRank(rank) {
  let word = '';
  for (let rest = rank + SOUNDS.length; rest > 0; rest = Math.floor(rest / SOUNDS.length))
    word += SOUNDS[rest % SOUNDS.length];
  return word;
}
const WORDS = Array.from({ length: VOCABULARY }, (_, rank) => wordOfRank(rank));
const word = () => WORDS[Math.floor(VOCABULARY ** random()) - 1];
const words = (amount) => Array.from({ length: Math.ceil(amount) }, word).join(' ');

// Tool output is cut from one long text, which makes gigabytes quick to write.
const SOURCE = Array.from({ length: 80_000 }, (_, line) => `${line}→\tlet ${word()} = ${word()}("${words(5)}");`).join(
  '\n',
);
function toolOutput() {
  const length = Math.min(300_000, 1500 / (1.0001 - random()) ** 0.8);
  const start = random() * (SOURCE.length - length);
  return SOURCE.slice(start, start + length);
}

const isModels = (kind) => kind === 'call' || kind === 'reply';
let calls = 0;
/** The counts of the next model call. They take nothing from `random`, so that the texts stay as they are. */
const nextCall = () => ({
  id: ++calls,
  fresh: 5 + (calls % 90),
  cached: 20_000 + (calls % 70_001),
  output: 20 + (calls % 900),
});

const AGENTS = [
  {
    path: (id, project) => `.claude/projects/-work-${project}/${id}.jsonl`,
    header: () => [],
    record(kind, text, { id, parent, ...common }) {
      const type = kind === 'prompt' || kind === 'result' ? 'user' : 'assistant';
      const block = {
        call: { type: 'tool_use', id, name: 'Read', input: { file_path: text } },
        result: { type: 'tool_result', content: text },
      }[kind];
      const message = { id, content: [block ?? { type: 'text', text }] };
      if (isModels(kind)) {
        const { id: number, fresh, cached, output } = nextCall();
        const usage = { input_tokens: fresh, cache_read_input_tokens: cached, output_tokens: output };
        Object.assign(message, { id: `msg_${number}`, model: 'claude-sonnet-4-5', usage });
      }
      return { parentUuid: parent, uuid: id, type, ...common, message };
    },
  },
  {
    path: (id) => `.codex/sessions/2026/06/01/rollout-2026-06-01T00-00-00-${id}.jsonl`,
    header: (id, cwd) => [
      { type: 'session_meta', payload: { id, cwd } },
      { type: 'turn_context', payload: { model: 'gpt-5' } },
    ],
    /** What follows each of the model's records. `total` is the session's so far. */
    usage(timestamp, total) {
      const { fresh, cached, output } = nextCall();
      const last = {
        input_tokens: fresh + cached,
        cached_input_tokens: cached,
        output_tokens: output,
        total_tokens: fresh + cached + output,
      };
      for (const name in last) total[name] = (total[name] ?? 0) + last[name];
      const info = { total_token_usage: { ...total }, last_token_usage: last };
      return { timestamp, type: 'event_msg', payload: { type: 'token_count', info } };
    },
    record(kind, text, { timestamp }) {
      if (kind === 'call')
        return {
          timestamp,
          type: 'response_item',
          payload: { type: 'function_call', name: 'shell', arguments: JSON.stringify({ cmd: `cat ${text}` }) },
        };
      if (kind === 'result')
        return { timestamp, type: 'response_item', payload: { type: 'function_call_output', output: text } };
      return {
        timestamp,
        type: 'event_msg',
        payload: { type: kind === 'prompt' ? 'user_message' : 'agent_message', message: text },
      };
    },
  },
  {
    path: (id, project) => `.pi/agent/sessions/--work-${project}--/2026-06-01T00-00-00-000Z_${id}.jsonl`,
    header: (id, cwd) => [{ type: 'session', id, cwd }],
    record(kind, text, { id, parent, timestamp }) {
      const role = { prompt: 'user', result: 'toolResult' }[kind] ?? 'assistant';
      const block =
        kind === 'call' ? { type: 'toolCall', name: 'read', arguments: { path: text } } : { type: 'text', text };
      const message = { role, content: [block] };
      if (isModels(kind)) {
        const { fresh, cached, output } = nextCall();
        Object.assign(message, {
          model: 'gpt-5',
          usage: { input: fresh, cacheRead: cached, output, cost: { total: 0.01 } },
        });
      }
      return { type: 'message', id, parentId: parent, timestamp, message };
    },
  },
];

/** `turn` gives the records of each turn as [kind, text] pairs. */
export function writeSession(home, number, bytes, turn = usualTurn) {
  const agent = AGENTS[number % AGENTS.length];
  const id = `${(Math.imul(number + 1, 0x9e3779b1) >>> 0).toString(16).padStart(8, '0')}-0000-4000-8000-000000000000`;
  const project = `project${number % 30}`;
  const path = join(home, agent.path(id, project));
  mkdirSync(dirname(path), { recursive: true });
  const session = { id, path, bytes: 0 };
  let [parent, written] = [null, 0];
  const total = {};

  const append = (records) => {
    const descriptor = openSync(path, 'a');
    session.bytes += writeSync(descriptor, records.map((record) => `${JSON.stringify(record)}\n`).join(''));
    closeSync(descriptor);
  };
  session.add = (pairs) =>
    append(
      pairs.flatMap(([kind, text]) => {
        const timestamp = new Date(Date.UTC(2026, 0, 1) + number * 6e5 + written * 1e3).toISOString();
        const record = agent.record(kind, text, { id: `r${written}`, parent, timestamp, cwd: `/work/${project}` });
        parent = `r${written++}`;
        return agent.usage && isModels(kind) ? [record, agent.usage(timestamp, total)] : record;
      }),
    );
  append(agent.header(id, `/work/${project}`));
  do session.add(turn());
  while (session.bytes < bytes);
  return session;
}

function usualTurn() {
  const calls = Array.from({ length: 1 + random() * 7 }, () => [
    ['call', `src/${word()}.ts`],
    ['result', toolOutput()],
  ]);
  return [['prompt', words(5 + random() * 50)], ...calls.flat(), ['reply', words(20 + random() * 180)]];
}

/** A larger scale has more sessions of the same sizes. Ten hold each needle. */
export function writeHistory(home, scale) {
  const amount = SESSIONS * scale;
  const sessions = Array.from({ length: amount }, (_, number) =>
    writeSession(
      home,
      number,
      number % SESSIONS === 0 ? LARGEST_BYTES : (-Math.log(1 - random()) * OTHER_BYTES) / SESSIONS,
    ),
  );
  const needles = { prompt: 'lighthouse', output: 'Harbourmaster' };
  for (let at = 0; at < 10; at++) {
    sessions[(at * amount) / 10 + at].add([['prompt', `${words(9)} ${needles.prompt}`]]);
    sessions[(at * amount) / 10 + 50].add([
      ['result', `${SOURCE.slice(0, 100_000)} ${needles.output} ${SOURCE.slice(0, 100_000)}`],
    ]);
  }
  return { sessions, needles, bytes: sessions.reduce((sum, { bytes }) => sum + bytes, 0) };
}
