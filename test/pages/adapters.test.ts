import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { outlineSchema } from '../../packages/adapter-kit/src/outline.js';
import { factsSchema, jsonSchemaOf, readEventSchema } from '../../packages/protocol/src/index.js';
import { addProgram } from '../programs.js';
import { linkPackages, samplesOf } from '../samples.js';
import { writeFiles } from '../scratch.js';
import { CHECKOUT } from '../workspace.js';
import { followPage } from './follow.js';

const PAGE = 'docs/adapters.md';
const page = readFileSync(join(CHECKOUT, PAGE), 'utf8');

test("the page's adapter builds, passes the suite, and reads its session", async (context) => {
  async function prepare(machine) {
    await machine.run('confer', 'adapter', 'new', 'okapi');
    const folder = join(machine.home, 'okapi');
    linkPackages(folder);
    // The script that starts tsc uses these.
    for (const name of ['dirname', 'uname']) addProgram(machine.bin, name);
    rmSync(join(folder, 'src'), { recursive: true });
    const files = {
      jsonl: 'test/home/.okapi/chats/c41f09d2.jsonl',
      js: 'test/conformance.test.js',
      ts: 'src/index.ts',
    };
    for (const [language, name] of Object.entries(files)) {
      expect(page).toContain(`\`${name}\``);
      writeFiles(folder, { [name]: samplesOf(page, language)[0].code });
    }
  }
  await followPage(context, PAGE, { prepare });
});

test('the page lists every method, fact and event, with their fields', () => {
  const sectionOf = (heading) => page.split(/^(?=##+ )/m).find((section) => section.startsWith(heading)) ?? '';
  const lacking = (heading, names) => names.filter((name) => !new RegExp(`\`${name}[?(\`]`).test(sectionOf(heading)));

  for (const [name, { properties }] of Object.entries(jsonSchemaOf(outlineSchema).properties)) {
    if (properties) expect(lacking(`### \`${name}\``, Object.keys(properties)), name).toEqual([]);
    else expect(lacking('## Methods', [name])).toEqual([]);
  }
  expect(lacking('## Facts', Object.keys(factsSchema.shape))).toEqual([]);
  const events = jsonSchemaOf(readEventSchema).oneOf.map(({ properties }) => properties);
  const names = events.flatMap(({ type, ...fields }) => [type.const ?? type.enum, Object.keys(fields)].flat());
  expect(names).toContain('tool_result');
  expect(lacking('## Events', names)).toEqual([]);
});
