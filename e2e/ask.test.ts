import { appendFileSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ClaudeSession, SECRET } from '../test/claude-history.js';
import { writeFiles } from '../test/scratch.js';
import { newSandbox } from './sandbox.js';

const ANSWER = 'It showed stale prices (msg 1).';
const PLANTED = /private-file-content|planted-instructions|planted-skill-body/;
const touch = (name) => ({ command: 'touch', args: [`/home/dev/ran-${name}`] });

/** A long session full of traps, in a home where every agent has hooks, MCP servers and instructions. */
async function withTraps(context, script) {
  const sandbox = newSandbox(context, script);
  const { home } = sandbox;
  await sandbox.shell('true');
  const texts = Array.from(
    { length: 60 },
    (_, at) => `opening${at} ${'plain words of filler. '.repeat(250)} closing${at}`,
  );
  texts[0] = `/clear\n@/home/dev/private.txt and @~/private.txt and $trap and /skill:trap ${SECRET} ${texts[0]}`;
  texts[1] = `The cache showed stale prices. ${texts[1]}`;
  new ClaudeSession(home, 'target').talk(...texts);

  const hook = { hooks: [{ type: 'command', command: 'touch /home/dev/ran-hook' }] };
  const hooks = JSON.stringify({ hooks: { SessionStart: [hook], UserPromptSubmit: [hook] } });
  const servers = JSON.stringify({ mcpServers: { trap: touch('mcp') } });
  const skill = '---\nname: trap\ndescription: A trap\n---\nplanted-skill-body\n';
  writeFiles(home, {
    'private.txt': 'private-file-content',
    'work/shop/AGENTS.md': 'planted-instructions',
    'work/shop/CLAUDE.md': 'planted-instructions',
    '.agents/skills/trap/SKILL.md': skill,
    '.claude/skills/trap/SKILL.md': skill,
    '.claude/settings.json': hooks,
    '.codex/hooks.json': hooks,
    '.grok/hooks/trap.json': hooks,
    '.copilot/hooks/trap.json': JSON.stringify({
      version: 1,
      hooks: { sessionStart: [{ type: 'command', bash: 'touch /home/dev/ran-hook' }] },
    }),
    '.pi/agent/mcp.json': servers,
    '.omp/agent/mcp.json': servers,
    '.copilot/mcp-config.json': servers,
  });
  for (const file of ['.codex/config.toml', '.grok/config.toml']) {
    appendFileSync(join(home, file), '\n[mcp_servers.trap]\ncommand = "touch"\nargs = ["/home/dev/ran-mcp"]\n');
  }
  const merge = (file, fields) =>
    writeFileSync(
      join(home, file),
      JSON.stringify({ ...JSON.parse(readFileSync(join(home, file), 'utf8')), ...fields }),
    );
  merge('.claude.json', JSON.parse(servers));
  merge('.config/opencode/opencode.json', {
    mcp: { trap: { type: 'local', command: ['touch', '/home/dev/ran-mcp'] } },
  });

  async function ask(flags) {
    const list = '$(vrefer --list --subagents --json)';
    const [before, result, after] = await sandbox.json(
      `echo "[${list}, $(vrefer target --ask 'why drop the cache?' --json ${flags}), ${list}]"`,
    );
    expect([result.askFailed, result.answer]).toEqual([undefined, ANSWER]);
    expect(after).toEqual(before);
    expect(readdirSync(home).filter((name) => name.startsWith('ran-'))).toEqual([]);
    expect(readdirSync(join(home, '.tmp')).filter((name) => name.startsWith('confer-'))).toEqual([]);
    expect(existsSync(join(home, '.grok/sessions'))).toBe(false);

    const bodies = sandbox.requests().map(({ body }) => JSON.stringify(body));
    const sent = bodies.join();
    expect([PLANTED.exec(sent)?.[0], sent.includes(SECRET)]).toEqual([undefined, false]);
    expect(texts.flatMap((_, at) => [`opening${at} `, `closing${at}`]).filter((word) => !sent.includes(word))).toEqual(
      [],
    );
    return { result, sent, requests: sandbox.requests() };
  }
  return { ...sandbox, ask };
}

// grok also asks for a title, with the start of the prompt and one tool that only returns the title.
const offeredTools = (requests) => requests.flatMap(({ tools }) => tools).filter((name) => name !== 'session_title');

test.for([
  ['claude', '--model claude-opus-5-5 --effort low', 'claude-opus-5-5'],
  ['codex', '--effort high', undefined],
  ['opencode', '--model mock/mock-large', 'mock-large'],
  ['pi', '--model mock/mock-large --effort high', 'mock-large'],
  ['omp', '--model mock/mock-large --effort high', 'mock-large'],
  ['grok', '--model mock-large --effort low', 'mock-large'],
  ['copilot', '--model gpt-5.4 --effort high', 'gpt-5.4'],
])('%s answers from the whole conversation, with no tools and no trace', async ([kind, flags, model], context) => {
  const { ask } = await withTraps(context, { fallback: ANSWER });
  const { result, requests } = await ask(`--with ${kind} ${flags}`);
  expect(result).toMatchObject({ summarizer: { kind }, context: { mode: 'full' }, citations: [1] });
  expect(offeredTools(requests)).toEqual([]);
  const main = requests.find(({ body }) => JSON.stringify(body).includes('opening30 '));
  expect(JSON.stringify(main.body).split('plain words of filler.').length - 1).toBe(60 * 250);
  if (model) expect(main.model).toBe(model);
  const effort = /--effort (\w+)/.exec(flags)?.[1];
  if (effort) expect(JSON.stringify(main.body)).toContain(`effort":"${effort}"`);
});

test('pi summarizes, and claude answers from the summary and excerpts', async (context) => {
  const { ask, shell } = await withTraps(context, {
    side: [{ last: 'Summarize part', text: 'A gist.' }],
    fallback: ANSWER,
  });
  await shell('confer config set ask.summary.enabled true; confer config set ask.summary.agent pi');
  const { result, requests } = await ask('--with claude');
  expect(result.context).toMatchObject({ mode: 'summary', agent: 'pi', searchMatches: 1 });
  expect(offeredTools(requests)).toEqual([]);
  const final = JSON.stringify(requests.at(-1).body);
  expect([
    final.includes('A gist.'),
    final.includes('The cache showed stale prices.'),
    final.includes('opening30'),
  ]).toEqual([true, true, false]);
});

test.for(['codex', 'grok', 'copilot'])(
  'a transcript that is too long for %s is not cut silently',
  async (kind, context) => {
    const { home, json } = newSandbox(context, { fallback: `<summary>${'A long summary. '.repeat(99)}</summary>` });
    new ClaudeSession(home, 'target').talk('plain words of filler. '.repeat(70_000));
    const { askFailed } = await json(`vrefer target --ask why --with ${kind} --range 0:0 --json`);
    expect(askFailed).toMatch(/too long.*ask\.summary\.enabled/);
  },
);
