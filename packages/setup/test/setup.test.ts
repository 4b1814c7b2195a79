import { chmodSync, existsSync, lstatSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { newCli } from '../../../apps/cli/test/cli.js';
import { lacksTmux, openScreen } from '../../../apps/cli/test/screen.js';
import { addScript, linkOrSkip } from '../../../test/programs.js';
import { filesBelow, writeFiles } from '../../../test/scratch.js';

const AGENTS = ['claude', 'codex', 'opencode', 'pi', 'omp', 'grok'];

function withAgents(files = {}, agents = AGENTS) {
  const cli = newCli();
  for (const agent of agents) addScript(cli.bin, agent, 'process.exit(1);');
  writeFiles(cli.home, files);
  const own = (path) => !path.includes('.local');
  return {
    ...cli,
    read: (name) => readFileSync(join(cli.home, name), 'utf8'),
    state: () => [
      readdirSync(cli.home, { recursive: true }).filter(own).sort(),
      filesBelow(cli.home)
        .filter(own)
        .sort()
        .map((file) => readFileSync(file, 'latin1')),
    ],
    setup: (...flags) => cli.json('confer', 'setup', ...flags),
  };
}

test('changes nothing unasked, nothing the second time, and undoes every byte', async () => {
  const cli = withAgents({
    '.claude.json': '{"projects":{"/a":{"mcpServers":{}}},"n":1e400}',
    '.codex/config.toml': '\ufeff# mine\r\nmodel = "x" # why\r\n\r\n[mcp_servers.other]\r\ncommand = "o"',
    '.config/opencode/opencode.jsonc': '\ufeff{ // mine\r\n\t"mcp": {\r\n\t\t/* old */ "other": {},\r\n\t},\r\n}\r\n',
    '.pi/agent/mcp.json': '{\n  "mcpServers": {}\n}\n',
  });
  const before = cli.state();
  expect((await cli.setup('--dry-run')).changes).toHaveLength(18);
  expect(await cli.run('confer', 'setup')).toMatchObject({
    exitCode: 2,
    stderr: expect.stringMatching(/add the MCP server.*add --yes/s),
  });
  expect([cli.state(), existsSync(cli.conferHome)]).toEqual([before, false]);

  expect(await cli.setup('--yes')).toMatchObject({ agents: AGENTS, changes: { length: 18 }, problems: [] });
  expect(JSON.parse(cli.read('.claude.json')).mcpServers.confer).toMatchObject({
    command: join(cli.bin, 'confer'),
    args: ['mcp'],
  });
  expect(cli.read('.codex/config.toml')).toContain('command = "o"\r\n[mcp_servers.confer]\r\n');
  expect(cli.read('.config/opencode/opencode.jsonc')).toMatch(/\/\/ mine.*"confer".*\/\* old \*\//s);
  expect(cli.read('.grok/skills/confer-sessions/SKILL.md')).toMatch(
    /^---\nname: confer-sessions\n.*`vsearch <words>`/s,
  );
  const after = cli.state();
  expect([(await cli.setup('--yes')).changes, cli.state()]).toEqual([[], after]);

  expect((await cli.setup('--remove', '--yes')).changes).toHaveLength(18);
  expect(cli.state()).toEqual(before);
});

test('removes its entry from files that an agent has since rewritten', async () => {
  const cli = withAgents({}, ['claude', 'codex']);
  await cli.setup('--yes');
  const { confer } = JSON.parse(cli.read('.claude.json')).mcpServers;
  writeFiles(cli.home, {
    '.claude.json': JSON.stringify({ a: 1, mcpServers: { other: {}, confer } }, null, 2),
    '.codex/config.toml': `a = 1\n\n${cli.read('.codex/config.toml')}[mcp_servers.confer.env]\nX = "1"\n\n# mine\n[tui]\nb = 2\n`,
  });
  await cli.setup('--remove', '--yes');
  expect(cli.read('.claude.json')).toBe(JSON.stringify({ a: 1, mcpServers: { other: {} } }, null, 2));
  expect(cli.read('.codex/config.toml')).toBe('a = 1\n\n# mine\n[tui]\nb = 2\n');
});

test("names a file that it cannot edit, leaves the user's own, and goes on with the others", async () => {
  const files = {
    '.claude.json': '{\n"a": }',
    '.codex/config.toml': 'mcp_servers = { other = { command = "o" } }\n',
    '.grok/config.toml': Buffer.from('\ufeffa = 1', 'utf16le'),
    '.pi/agent/mcp.json': '{"mcpServers": {"confer": {"command": "conference-tool"}}}',
    '.pi/agent/skills/confer-sessions/SKILL.md': 'mine',
  };
  const cli = withAgents(files);
  for (const flags of [[], ['--remove']]) {
    const { exitCode, stderr } = await cli.run('confer', 'setup', '--yes', ...flags);
    expect(exitCode).toBe(1);
    for (const cause of [
      'not valid JSON at line 2',
      'not UTF-8',
      'another program',
      'it is your own',
      ...(flags[0] ? [] : ['cannot be edited safely']),
    ])
      expect(stderr).toContain(cause);
    for (const [name, content] of Object.entries(files))
      expect(readFileSync(join(cli.home, name))).toEqual(Buffer.from(content));
    expect(existsSync(join(cli.home, '.omp/agent/mcp.json'))).toBe(flags.length === 0);
  }
});

test("follows links and agents' own variables, renews a moved command, and syncs when told to", async (context) => {
  const cli = withAgents(
    {
      'dotfiles/claude.json': '{"mcpServers": {"confer": {"command": "/gone/confer", "args": ["mcp"]}}}',
      'work/keep': '',
    },
    ['claude'],
  );
  const link = join(cli.home, 'work/.claude.json');
  linkOrSkip(context, '../dotfiles/claude.json', link);
  chmodSync(link, 0o640);
  const start = () => cli.start(['confer', 'setup', '--yes', '--sync'], { env: { CLAUDE_CONFIG_DIR: '~/work' } });
  expect(await start()).toMatchObject({
    exitCode: 0,
    stdout: expect.stringMatching(/update the MCP server.*not installed: codex/s),
    stderr: expect.stringContaining('indexed 0 sessions'),
  });
  expect([
    lstatSync(link).isSymbolicLink(),
    statSync(link).mode & 0o777,
    existsSync(join(cli.home, 'work/skills')),
  ]).toEqual([true, 0o640, true]);
  writeFileSync(link, cli.read('work/.claude.json').replace('"mcp"', '"mcp","--tools","sessions"'));
  expect((await start()).stdout).toContain('nothing to change for claude');
});

test.for([
  undefined,
  '{"model":"x"}',
  '\ufeff{\r\n  // mine\r\n  "permissions": {\r\n    "allow": [\r\n      "Bash(vself:*)"\r\n    ],\r\n    "ask": []\r\n  }\r\n}\r\n',
])("allow rules come only when asked for, and go without the user's own: %j", async (settings) => {
  const cli = withAgents(settings ? { '.claude/settings.json': settings } : {}, ['claude']);
  const before = cli.state();
  expect((await cli.setup('--yes')).changes.map(({ what }) => what)).not.toContain('the allow rules');
  expect((await cli.setup('--yes', '--allow')).changes).toMatchObject([{ what: 'the allow rules' }]);
  expect((await cli.setup('--yes', '--allow')).changes).toEqual([]);
  const { allow, ask } = JSON.parse(cli.read('.claude/settings.json').replace(/\ufeff|\/\/.*/g, '')).permissions;
  expect(allow).toEqual(expect.arrayContaining(['Bash(vsearch:*)', 'Bash(vself:*)', 'mcp__confer__sessions_search']));
  expect(allow.filter((rule) => /ask|spawn|tell|act\b|vflow:/.test(rule))).toEqual([]);
  expect(ask).toContain('Bash(vrefer *--no-mask*)');
  await cli.setup('--remove', '--yes');
  expect(cli.state()).toEqual(before);
});

test('a list that is none is named and left', async () => {
  const cli = withAgents({ '.claude/settings.json': '{"permissions":{"allow":"all"}}' }, ['claude']);
  expect((await cli.setup('--yes', '--allow')).problems).toEqual([
    expect.stringContaining('permissions.allow is not a list'),
  ]);
  expect(cli.read('.claude/settings.json')).toBe('{"permissions":{"allow":"all"}}');
});

test('--tools changes the sets of a server that is there, and they then stay', async () => {
  const cli = withAgents({}, ['claude', 'codex']);
  await cli.setup('--yes');
  expect((await cli.setup('--yes', '--tools', 'Flows, sessions')).changes).toMatchObject([
    { action: 'update' },
    { action: 'update' },
  ]);
  expect((await cli.setup('--yes')).changes).toEqual([]);
  expect(JSON.parse(cli.read('.claude.json')).mcpServers.confer.args).toEqual(['mcp', '--tools', 'sessions,flows']);
  expect((await cli.setup('--tools', 'all')).error.hint).toBe('the sets are sessions, workflows, flows');
});

test.skipIf(lacksTmux)('when it asks, it offers sessions and workflows, and then the allow rules', async () => {
  const cli = withAgents({}, ['claude']);
  const screen = await openScreen(cli, { columns: 160 });
  await screen.run('confer setup');
  for (const [question, answer] of [
    ['Make these changes?', 'y'],
    ['without asking each time?', 'y'],
    ['now?', 'n'],
  ]) {
    await screen.shows(question);
    await screen.run(answer);
  }
  await screen.shows('made 4 changes');
  expect(JSON.parse(cli.read('.claude.json')).mcpServers.confer.args).toEqual(['mcp', '--tools', 'sessions,workflows']);
  expect(cli.read('.claude/settings.json')).toMatch(/sessions_read.*workflow_status/);
  expect(cli.read('.claude/settings.json')).not.toContain('flow_get_status');
});

test('a renewed server keeps what the user added to its entry, also in tables of their own', async () => {
  const others = ['# mine\nmodel = "x"\n', '\n# the other\n[mcp_servers.other]\ncommand = "o"\n'];
  const own = '\n[mcp_servers.confer]\ncommand = "/gone/confer"\nargs = ["mcp"]\n\n[mcp_servers.confer.env]\nA = "b"\n';
  const claude = { mcpServers: { confer: { command: '/gone/confer', args: ['mcp'], env: { A: 'b' } } } };
  const files = { '.codex/config.toml': others.join(own), '.claude.json': JSON.stringify(claude) };
  const cli = withAgents(files, ['claude', 'codex']);

  for (const flags of [[], ['--tools', 'sessions']]) {
    const { changes, problems } = await cli.setup('--yes', ...flags);
    expect([changes.filter(({ action }) => action === 'update').length, problems]).toEqual([2, []]);
    expect(JSON.parse(cli.read('.claude.json')).mcpServers.confer.env).toEqual({ A: 'b' });
    expect(cli.read('.codex/config.toml')).toContain('[mcp_servers.confer.env]\nA = "b"\n');
    expect(cli.read('.codex/config.toml')).not.toContain('/gone');
  }
  await cli.setup('--remove', '--yes');
  expect(cli.read('.codex/config.toml')).toBe(others.join(''));
});
