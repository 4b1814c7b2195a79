// usage: node console.mjs <the folder of a finished smoke test>
// What needs a console: an agent is opened on a briefing, and a session is printed. The caller looks at the screen.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { machineIn } from './machine.mjs';

const machine = machineIn(process.argv[2]);

async function show(...words) {
  const [code] = await once(machine.start(words, {}, 'inherit'), 'exit');
  assert.equal(code, 0);
}

await show('confer', 'continue', 'windows-1', '--with', 'claude');
const { args, prompt, cwd } = machine.lastCall();
assert.match(prompt, /Add a token bucket/);
assert.equal(cwd.toLowerCase(), machine.shop.toLowerCase());
assert.equal(existsSync(args.at(-1)), false, "the briefing's folder is removed");

await show('vrefer', 'windows-1');
