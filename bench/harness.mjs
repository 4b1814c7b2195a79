import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const CHECKOUT = join(import.meta.dirname, '..');

/** The built commands on a scratch home, in an environment built from nothing. */
export function newBench() {
  const scratch = mkdtempSync(join(tmpdir(), 'confer-bench-'));
  process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));
  const [home, bin] = [join(scratch, 'home'), join(scratch, 'bin')];
  for (const folder of [home, bin]) mkdirSync(folder);
  symlinkSync(process.execPath, join(bin, 'node'));
  const { bin: commands } = JSON.parse(readFileSync(join(CHECKOUT, 'package.json'), 'utf8'));
  for (const [name, file] of Object.entries(commands)) symlinkSync(join(CHECKOUT, file), join(bin, name));
  const env = { HOME: home, PATH: bin, TMPDIR: scratch };

  const [probe, peakFile] = [join(scratch, 'peak.cjs'), join(scratch, 'peak')];
  const record = `require('fs').writeFileSync(${JSON.stringify(peakFile)}, String(process.resourceUsage().maxRSS))`;
  writeFileSync(probe, `process.on('exit', () => ${record})`);

  function run(command, args, options = {}) {
    const result = spawnSync(process.execPath, [join(bin, command), ...args], {
      cwd: home,
      encoding: 'utf8',
      maxBuffer: 2 ** 30,
      ...options,
      env: { ...env, ...options.env },
    });
    if (result.status !== 0) throw new Error(`${command} ${args.join(' ')} failed: ${result.stderr}`);
    return result.stdout;
  }

  return {
    scratch,
    home,
    bin,
    env,
    run,
    json: (command, args, options) => JSON.parse(run(command, [...args, '--json'], options)),
    async serve(args = [], more = {}) {
      const line = [join(bin, 'confer'), 'serve', '--port', '0', '--json', ...args];
      const child = spawn(process.execPath, line, {
        cwd: home,
        env: { ...env, ...more },
        stdio: ['ignore', 'pipe', 'ignore'],
      });
      const [announced] = await once(child.stdout, 'data');
      return { ...JSON.parse(announced), stop: () => child.kill() && once(child, 'exit') };
    },
    /** Runs a command and gives its peak resident memory in MiB. */
    peak(command, args, options = {}) {
      run(command, args, {
        stdio: ['ignore', 'ignore', 'pipe'],
        ...options,
        env: { NODE_OPTIONS: `--require ${probe}` },
      });
      return Number(readFileSync(peakFile, 'utf8')) / 1024;
    },
    /** The time of `body` over that of `node -e 0`. The two take turns, so that a slow spell hits both. */
    inStarts(body, runs = 15) {
      const starts = [];
      const times = Array.from({ length: runs }, (_, at) => {
        starts.push(timed(() => spawnSync(process.execPath, ['-e', '0'], { env })));
        return timed(() => body(at));
      });
      return median(times) / median(starts);
    },
  };
}

export function timed(body) {
  const started = performance.now();
  body();
  return performance.now() - started;
}

export function median(values) {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

export function report(name, value, unit) {
  console.log(`${name.padEnd(52)}${value.toFixed(2).padStart(9)} ${unit}`);
}
