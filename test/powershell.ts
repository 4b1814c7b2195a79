import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { systemProgram } from './programs.js';
import { scratchFolder } from './scratch.js';

const PWSH = systemProgram('pwsh');

/** Runs a script in PowerShell with a home of its own, and gives what it printed. Skips the test where there is none. */
export async function runPowerShell({ skip }, script, { cwd, env } = {}) {
  skip(!PWSH && !process.env.NO_SKIPS, 'needs PowerShell 7, as pwsh');
  const home = scratchFolder();
  const file = join(home, 'script.ps1');
  writeFileSync(file, `[Console]::OutputEncoding = [Text.UTF8Encoding]::new($false)\n${script}`);
  const quiet = { POWERSHELL_TELEMETRY_OPTOUT: '1', POWERSHELL_UPDATECHECK: 'Off', LANG: 'C.UTF-8' };
  const { DOTNET_ROOT, PATHEXT } = process.env;
  const { stdout } = await execa(PWSH, ['-NoProfile', '-NonInteractive', '-File', file], {
    cwd: cwd ?? home,
    extendEnv: false,
    env: { HOME: home, USERPROFILE: home, DOTNET_ROOT, PATHEXT, ...quiet, ...env },
    input: '',
  });
  return stdout;
}
