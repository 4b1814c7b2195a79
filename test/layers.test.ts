import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { filesBelow } from './scratch.js';
import { CHECKOUT, packages } from './workspace.js';

const rows = [
  ...readFileSync(join(CHECKOUT, 'docs/architecture.md'), 'utf8').matchAll(/^\| `(?:apps\/)?([\w<>-]+)` \|/gm),
].map(([, name]) => name);
const rowOf = (name) => rows.indexOf(rows.includes(name) ? name : name.replace(/^adapter-.*/, 'adapter-<agent>'));

test.each(packages)('$name imports only from the rows above its own in the architecture', ({ name, folder }) => {
  const own = rowOf(name.split('/')[1]);
  expect(own).toBeGreaterThanOrEqual(0);
  const source = filesBelow(join(CHECKOUT, folder, 'src'))
    .map((file) => readFileSync(file, 'utf8'))
    .join('\n');
  const imported = [...source.matchAll(/(?:from |import\()'(?:@confer\/([\w-]+)|(?:\.\.\/)+(?:packages|apps)\/)/g)].map(
    ([whole, other]) => other ?? whole,
  );
  // An agent that saves another's format uses that agent's reader.
  const isSharedFormat = (other) => rows[own] === 'adapter-<agent>' && rowOf(other) === own;
  const notAbove = imported.filter((other) => rowOf(other) < 0 || rowOf(other) >= own);
  expect(notAbove.filter((other) => !isSharedFormat(other))).toEqual([]);
});
