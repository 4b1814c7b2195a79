import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { runPowerShell } from '../../../test/powershell.js';
import { systemProgram } from '../../../test/programs.js';
import { newCli } from './cli.js';
import { lacksTmux, openScreen } from './screen.js';

test('commands, members, actions, flags, agents and sessions are offered where each fits', async () => {
  const cli = newCli();
  cli.session('aaaaaaaa-1').talk('Rate limits', 'Yes.');
  cli.session('bbbbbbbb-1').talk('Twin', 'Yes.');
  cli.session('cccccccc-1').talk('twin', 'Yes.');
  const offered = async (line) =>
    (await cli.run('confer', '__complete', '--', ...line.split(' '))).stdout.split('\n').filter(Boolean).sort();
  expect(await offered('confer s')).toEqual(expect.arrayContaining(['search', 'session', 'setup']));
  expect(await offered('confer su')).toEqual([]);
  expect(await offered('confer help flow r')).toEqual(['replay', 'run']);
  expect(await offered('confer flow run retail_order ')).toContain('--against');
  expect(await offered('/usr/bin/vflow ')).toEqual(expect.arrayContaining(['dispatch', '--round']));
  expect(await offered('vsearch --')).not.toContain('--against');
  expect(await offered('vsearch x --agent claude,cod')).toEqual(['claude,codex']);
  expect(await offered('vrefer --last 3 ')).toEqual(['Rate limits', 'bbbbbbbb', 'cccccccc']);
  expect(await offered('vsearch x --session aa')).toEqual(['aaaaaaaa']);
  expect(await offered('vflow list ra')).toEqual(['Rate limits']);
  expect(await offered('vrefer aaaaaaaa Ra')).toEqual([]);
  expect(await offered('vrefer --project ')).toEqual([]);
});

const SHELLS = {
  bash: ['--norc', 'eval "$(confer completion bash)"'],
  zsh: ['-f', 'autoload compinit; compinit -D -u; eval "$(confer completion zsh)"'],
  fish: ['--no-config', 'confer completion fish | source'],
};

test.for(Object.keys(SHELLS))('in %s, a completed name reads its session, and stays text', async (name, { skip }) => {
  skip(lacksTmux || (!systemProgram(name) && !process.env.NO_SKIPS), `needs tmux and ${name}`);
  const cli = newCli();
  cli.session('aaaaaaaa-1').talk('Why is $(: >made) Bob’s "価格" isn\'t it', 'The first reply.');
  cli.session('bbbbbbbb-1').talk("Rate isn't limited", 'The second reply.');
  const [flag, load] = SHELLS[name];
  const screen = await openScreen(cli, { shell: `${systemProgram(name)} ${flag}`, columns: 120, rows: 40 });
  await screen.run(load);
  await screen.type('vrefer why\t');
  await screen.shows('価格');
  await screen.press('Enter');
  await screen.shows('The first reply.');
  await screen.type("confer expo\t 'Rate i\t");
  await screen.shows('limited');
  await screen.press('Enter');
  await screen.shows('The second reply.');
  expect(existsSync(join(cli.home, 'made'))).toBe(false);
});

test('in PowerShell, a completed name reads its session, and stays text', async (context) => {
  const cli = newCli();
  cli.session('aaaaaaaa-1').talk("Why is $(New-Item made) Bob’s 価格, isn't it", 'The first reply.');
  cli.session('bbbbbbbb-1').talk('Rate limits', 'The second reply.');
  const script = `confer completion powershell | Out-String | Invoke-Expression
    function Complete($line) {
      $found = TabExpansion2 $line $line.Length
      $line.Substring(0, $found.ReplacementIndex) + $found.CompletionMatches[0].CompletionText
    }
    'confer expo', 'vsearch x --proj', 'vsearch x --agent claude,cod', "vrefer 'Rate l", 'confer completion ' | ForEach-Object { Complete $_ }
    Invoke-Expression (Complete 'vrefer why')`;
  const printed = await runPowerShell(context, script, { cwd: cli.home, env: cli.env });
  expect(printed.split(/\r?\n/, 5)).toEqual([
    'confer export',
    'vsearch x --project',
    'vsearch x --agent claude,codex',
    "vrefer 'Rate limits'",
    'confer completion bash',
  ]);
  expect(printed).toContain('The first reply.');
  expect(existsSync(join(cli.home, 'made'))).toBe(false);
});
