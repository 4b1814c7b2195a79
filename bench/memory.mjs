import { rmSync } from 'node:fs';
import { newBench, report } from './harness.mjs';
import { wordOfRank, writeSession } from './history.mjs';

const BYTES = 2e9;
const talk = (turns, length) => () =>
  Array.from({ length: turns * 2 }, (_, at) => [
    at % 2 === 0 ? 'prompt' : 'reply',
    `${wordOfRank(at)} `.repeat(length / 5),
  ]);

const SHAPES = {
  'mostly tool output': undefined,
  'only long messages': talk(10, 100_000),
  'millions of short messages': talk(1000, 300),
};

export default function memory() {
  const { home, peak } = newBench();
  for (const [shape, turn] of Object.entries(SHAPES)) {
    const { id, path } = writeSession(home, 0, BYTES, turn);
    report(`2 GB, ${shape}: --last 20`, peak('vrefer', [id, '--last', '20']), 'MiB');
    report(`2 GB, ${shape}: all, --tools`, peak('vrefer', [id, '--tools']), 'MiB');
    rmSync(path);
  }
}
