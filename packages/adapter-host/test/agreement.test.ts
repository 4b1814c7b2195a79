// `confer adapter check` and the conformance suite give one verdict on one adapter and one history.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { conformanceTests } from '@confer/adapter-kit/testing';
import { expect, test } from 'vitest';
import { newCli } from '../../../apps/cli/test/cli.js';
import { filesBelow, jsonl, scratchFolder, writeFiles } from '../../../test/scratch.js';

const messages = [
  { role: 'user', text: 'a question of some length' },
  { role: 'assistant', text: 'an answer' },
];
const history = { '.tiny/a.jsonl': messages };

/** It uses nothing of the kit, and gives no event a location. */
const adapterWith = (changes) => `import fs from 'node:fs';
import { join } from 'node:path';
function* eventsOf(path) {
  for (const line of fs.readFileSync(path, 'utf8').split('\\n').slice(0, -1).map((text) => text.trim()).filter(Boolean)) {
    try {
      const { role, text } = JSON.parse(line);
      yield role ? { type: 'text', role, text } : { type: 'skipped', reason: 'corrupt' };
    } catch {
      yield { type: 'skipped', reason: 'corrupt' };
    }
  }
}
const sourcesIn = (root) => [join(root, 'a.jsonl')].filter((path) => fs.existsSync(path))
  .map((path) => ({ id: 'a', path, fingerprint: String(fs.statSync(path).size) }));
export default { kind: 'tiny', contractVersion: 1, read: {
  version: 1,
  roots: ({ home }) => [join(home, '.tiny')],
  list: async (root) => ({ sources: sourcesIn(root), problems: [] }),
  describe: async () => ({ facts: {} }),
  events: ({ path }) => eventsOf(path),
  ${changes} } };`;

test.for([
  ['is sound', '', undefined],
  ['misspells a fact', 'describe: async () => ({ facts: { tittle: "A" } })', /tittle/],
  [
    'restarts late',
    '*events({ path }) { yield* eventsOf(path); yield { type: "restart" }; }',
    /restart must be the first/,
  ],
  [
    'does not know a record',
    '*events({ path }) { yield* eventsOf(path); yield { type: "unknown", recordType: "hologram" }; }',
    /hologram/,
  ],
  [
    'stores text in a checkpoint',
    `describe: async () => ({ facts: {}, checkpoint: "${messages[0].text}" })`,
    /holds text/,
  ],
  [
    'changes messages for details',
    'events: ({ path }, { details }) => [...eventsOf(path)].slice(Number(details))',
    /other messages/,
  ],
  [
    'ignores its checkpoint',
    '*events({ path }) { yield* eventsOf(path); yield { type: "checkpoint", value: 1 }; }',
    /from a checkpoint/,
  ],
  [
    'gives up at a corrupt line',
    '*events({ path }) { for (const event of eventsOf(path)) { if (!event.role) return; yield event; } }',
    /corrupt lines/,
  ],
  [
    'has unsteady fingerprints',
    'list: async (root) => ({ problems: [], sources: sourcesIn(root).map((source) => ({ ...source, fingerprint: String(Math.random()) })) })',
    /fingerprints/,
  ],
])('an adapter that %s', async ([, changes, problem]) => {
  const cli = newCli();
  writeFiles(cli.home, history);
  const file = join(writeFiles(scratchFolder(), { 'tiny.mjs': adapterWith(changes) }), 'tiny.mjs');

  const { default: adapter } = await import(pathToFileURL(file).href);
  const fixture = { home: (home) => void writeFiles(home, history), sessions: [{ id: 'a', messages }] };
  const failed = [];
  for (const { name, run } of conformanceTests(adapter, fixture)) await run().catch(() => failed.push(name));
  const { ok, adapters } = await cli.json('confer', 'adapter', 'check', file);

  expect({ suite: failed.length === 0, check: ok }).toEqual({ suite: !problem, check: !problem });
  if (problem) expect(adapters[0].problems).toContainEqual(expect.stringMatching(problem));
  else expect(adapters[0]).toMatchObject({ sessions: 1, messages: 2, sampled: 1 });
  expect(JSON.stringify(adapters)).not.toContain(messages[0].text);
  expect(readFileSync(join(cli.home, '.tiny/a.jsonl'), 'utf8')).toBe(jsonl(messages));
  expect(filesBelow(cli.scratch).filter((path) => path.includes('confer-c'))).toEqual([]);
});
