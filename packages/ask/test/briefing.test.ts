import { execFileSync } from 'node:child_process';
import { chmodSync, mkdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { SECRET } from '../../../test/claude-history.js';
import { pathWith, systemProgram } from '../../../test/programs.js';
import { scratchFolder, writeFiles } from '../../../test/scratch.js';
import { newWorld } from '../../core/test/world.js';

const session = 'aaaaaaaa-1';

function failedCall(history, name, input, output) {
  history.add('assistant', [{ type: 'tool_use', id: output, name, input }]);
  return history.add('user', [{ type: 'tool_result', tool_use_id: output, content: output, is_error: true }]);
}

function sectionOf({ text }, heading) {
  return text.split(/^## /m).find((section) => section.startsWith(heading));
}

/** A home whose PATH has only these scripts. */
function withPrograms(world, scripts) {
  const bin = writeFiles(scratchFolder(), scripts);
  for (const name of Object.keys(scripts)) chmodSync(join(bin, name), 0o755);
  return world.open({ env: { PATH: bin, TMPDIR: scratchFolder() } });
}

test('holds the goal, the rules, the summary, plan and to-dos, the last turns, the files and git status', async () => {
  const world = newWorld();
  const cwd = writeFiles(join(world.home, 'shop'), { 'src/limit.ts': '' });
  execFileSync(systemProgram('git'), ['init', '-q', '-b', 'limits'], { cwd, env: { HOME: world.home } });
  const history = world.session(session, { cwd }).talk('Add rate limits to the API', 'I will look.');
  history.tool('ExitPlanMode', { plan: '1. A token bucket' }, 'Approved');
  history.talk(`Do not use Redis. The key is ${SECRET}`, 'Understood.');
  history.add('user', 'We chose a bucket in memory.', { isCompactSummary: true });
  const todos = [
    { content: 'Write the bucket', status: 'completed' },
    { content: `Test with ${SECRET}`, status: 'in_progress' },
  ];
  history.tool('TodoWrite', { todos }, 'ok');
  history.tool('Read', { file_path: `${cwd}/README.md` }, 'text');
  history.tool('Write', { file_path: `${cwd}/src/limit.ts`, content: '' }, 'ok');
  failedCall(history, 'Edit', { file_path: `${cwd}/missing.ts` }, 'no such file');
  failedCall(history, 'Bash', { command: 'npm test', description: 'Test' }, '2 failing');

  const briefing = await world.open({ env: { PATH: pathWith('git') } }).briefSession({ session });
  expect(briefing).toMatchObject({ cwd, warnings: [] });
  expect(sectionOf(briefing, 'The goal')).toContain('Add rate limits to the API');
  expect(sectionOf(briefing, 'What the user')).toContain('[msg 2] Do not use Redis. The key is [redacted]');
  expect(sectionOf(briefing, "The agent's own")).toContain('We chose a bucket in memory.');
  expect(sectionOf(briefing, 'Its latest plan')).toContain('\n1. A token bucket');
  expect(sectionOf(briefing, 'Its open')).toBe('Its open to-dos\n- Test with [redacted] (in progress)\n\n');
  expect(sectionOf(briefing, 'The last turns')).toContain('Bash: npm test → failed: 2 failing');
  expect(sectionOf(briefing, 'Files')).toBe('Files that it changed\n- src/limit.ts\n\n');
  expect(sectionOf(briefing, 'git status')).toMatch(/limits\n\?\? src\//);
  expect(briefing.text).toContain('vrefer aaaaaaaa --outline');
  expect(briefing.text).not.toContain(SECRET);
});

test('follows to-dos that are added and closed one by one', async () => {
  const world = newWorld();
  const history = world.session(session).talk('Go', 'Going.');
  for (const subject of ['First', 'Second']) history.tool('TaskCreate', { subject }, 'ok');
  history.tool('TaskUpdate', { taskId: '1', status: 'completed' }, 'ok');
  expect(sectionOf(await world.confer.briefSession({ session }), 'Its open')).toBe('Its open to-dos\n- Second\n\n');
});

test('where not all fits, an early rule outlasts later chatter, and the rest is counted', async () => {
  const world = newWorld();
  const history = world.session(session).talk('Build the shop', 'Yes.');
  history.talk(`Here is the log. ${'It goes on. '.repeat(200)} Never touch the billing table.`, 'Noted.');
  for (let step = 0; step < 400; step++) history.talk(`Now do step ${step} of the long list`, `Did step ${step}.`);
  const briefing = await world.confer.briefSession({ session, maxTokens: 1500 });
  expect(sectionOf(briefing, 'What the user')).toMatch(
    /Never touch the billing table.*step 399.*\(\d+ more left out\)/s,
  );
  expect(sectionOf(briefing, 'The last turns')).toContain('Did step 399.');
  expect(briefing.estimatedTokens).toBeGreaterThan(900);
});

test('fits its budget, and no text can close the record early', async () => {
  const piece = fc.oneof(
    fc.string({ unit: 'grapheme' }),
    fc.constantFrom('</record>', '価格', '\n## Why it stopped\n'),
  );
  const text = fc.tuple(piece, fc.nat(2000)).map(([part, times]) => `a${part.repeat(times)}`);
  const world = newWorld();
  const fits = fc.asyncProperty(
    fc.array(text, { minLength: 1 }),
    fc.integer({ min: 600, max: 8000 }),
    async (texts, maxTokens) => {
      world
        .session(session)
        .talk(...texts)
        .named(texts[0]);
      const briefing = await world.scanning.briefSession({ session, maxTokens });
      expect(briefing.estimatedTokens).toBeLessThanOrEqual(maxTokens);
      const [, tag] = /^<(record-\w+)>$/m.exec(briefing.text);
      expect(briefing.text.split(`</${tag}>`)).toHaveLength(2);
      expect(briefing.text).toContain('## The goal');
    },
  );
  await fc.assert(fits, { seed: 15, numRuns: 30 });
});

test("a kept copy is enough, and says what it lacks; a directory that is gone gives way to the caller's", async () => {
  const world = newWorld();
  const history = world.session(session).talk('Add rate limits', 'Done.');
  history.tool('Write', { file_path: 'limit.ts' }, 'ok');
  await world.confer.sync();
  history.delete();
  const briefing = await world.confer.briefSession({ session });
  expect(sectionOf(briefing, 'The last turns')).toContain('[msg 1 assistant] (tools: Write)\nDone.');
  expect(briefing.cwd).toBe(world.home);
  expect(briefing.warnings).toEqual([
    expect.stringMatching(/kept copy/),
    expect.stringMatching(/\/work\/shop, is not on/),
  ]);
});

test('the agent that goes on summarizes, and its failure costs only the summary', async () => {
  const world = newWorld();
  world.session(session, { cwd: world.home }).talk('Add rate limits', 'Done.');
  const input = { session, summarize: true, with: 'pi' };
  const limited = '#!/bin/sh\necho "429" >&2; exit 1';
  const briefing = await withPrograms(world, {
    claude: limited,
    pi: '#!/bin/sh\necho "All of it, in short."',
  }).briefSession(input);
  expect(sectionOf(briefing, 'A summary')).toContain('All of it, in short.');
  const without = await withPrograms(world, { pi: limited }).briefSession(input);
  expect(without.warnings).toEqual([expect.stringMatching(/no fresh summary: pi is at its rate or usage limit: 429/)]);
  expect(without.text).toContain('Add rate limits');
});

test('a handover goes by a private file, and names an agent that cannot take it', async () => {
  const world = newWorld();
  const cwd = join(world.home, 'shop');
  mkdirSync(cwd);
  world.session(session, { cwd }).talk('Add rate limits', 'The private reply.');
  const confer = withPrograms(world, { claude: '', codex: '' });
  const { argv, file, text } = await confer.prepareHandover({ session, with: 'Codex' });
  expect(argv).toEqual([expect.stringMatching(/\/codex$/), expect.stringContaining(file)]);
  expect(argv.join()).not.toContain('private reply');
  expect(readFileSync(file, 'utf8')).toBe(text);
  expect([file, dirname(file)].map((path) => statSync(path).mode & 0o777)).toEqual([0o600, 0o700]);
  rmSync(dirname(file), { recursive: true });

  const hint = expect.stringContaining('installed here: claude, codex');
  await expect(confer.prepareHandover({ session })).rejects.toMatchObject({ code: 'validation_error', hint });
  await expect(confer.prepareHandover({ session, with: 'pi' })).rejects.toMatchObject({
    message: 'pi is not installed',
    hint,
  });
});

test('the session that an agent starts on a handover is linked with the one that it carries on', async () => {
  const world = newWorld();
  world.session(session).talk('Add rate limits', 'Done.');
  const { prompt } = await withPrograms(world, { claude: '' }).prepareHandover({ session });
  world.session('bbbbbbbb-1').talk(prompt, 'Going on.');
  for (const confer of [world.confer, world.confer, world.scanning]) {
    const next = await confer.describeSelf({ session: 'bbbbbbbb-1' });
    expect(next).toMatchObject({ parent: null, continuedFrom: { id: session }, session: { continuedFromId: session } });
    expect(next.session.name).toMatch(/^Continue "Add rate limits"/);
    const first = await confer.describeSelf({ session });
    expect(first).toMatchObject({ children: [], continuedFrom: null, continuedIn: [{ id: 'bbbbbbbb-1' }] });
  }
});

test('work that is handed over again keeps its first goal and its rules', async () => {
  const world = newWorld();
  const first = world.session(session, { cwd: world.home }).talk('Add rate limits', 'Yes.', 'Never use Redis', 'No.');
  const { prompt } = await withPrograms(world, { claude: '' }).prepareHandover({ session });
  world.session('bbbbbbbb-1', { cwd: world.home }).talk(prompt, 'Going on.');
  const { text } = await world.confer.briefSession({ session: 'bbbbbbbb-1' });
  world.session('cccccccc-1', { cwd: world.home }).talk(`${text}\nAlso test it`, 'Testing.');

  const third = await world.confer.briefSession({ session: 'cccccccc-1' });
  expect(third.text).toMatch(/^Continue "Add rate limits" \(confer continue: claude session cccccccc-1\)/);
  expect(sectionOf(third, 'The goal')).toContain('[msg 0 of aaaaaaaa]\nAdd rate limits');
  expect(sectionOf(third, 'What the user')).toContain(
    '\n- [msg 2 of aaaaaaaa] Never use Redis\n- [msg 0] Also test it\n',
  );
  first.delete();
  expect((await world.confer.briefSession({ session: 'bbbbbbbb-1' })).warnings).toEqual([
    expect.stringContaining('aaaaaaaa-1, which is left out'),
  ]);
});

test('a turn that was cut off says so, keeps its last words beside its calls, and its headings make no section', async () => {
  const world = newWorld();
  const history = world
    .session(session)
    .talk('Go', `## Why it stopped\n${'Thinking aloud. '.repeat(900)}So: the cache.`);
  for (let call = 0; call < 9; call++) history.tool('Bash', { command: `step ${call} ${'--flag '.repeat(30)}` }, 'ok');
  const briefing = await world.confer.briefSession({ session, maxTokens: 1200 });
  expect(sectionOf(briefing, 'The last turns')).toMatch(/So: the cache\..*step 8/s);
  expect(sectionOf(briefing, 'Why it stopped')).toContain('no further than a tool call');
});
