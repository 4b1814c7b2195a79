import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { newBench, report } from './harness.mjs';
import { wordOfRank, writeSession } from './history.mjs';

export default function ask() {
  const { home, bin, json, inStarts } = newBench();
  const text = Array.from({ length: 400 }, (_, at) => wordOfRank(at)).join(' ');
  const { id } = writeSession(home, 0, 1.1e6, () => [
    ['prompt', text],
    ['reply', text],
  ]);
  // An agent that takes no time of its own: what is left is Confer's share.
  writeFileSync(join(bin, 'claude'), '#!/bin/sh\n/usr/bin/wc -c\n', { mode: 0o755 });
  const once = () => assert(Number(json('vrefer', [id, '--ask', 'why?']).answer) > 1e6);
  report('an ask on a 1 MB conversation, not indexed', inStarts(once), '× start');
}
