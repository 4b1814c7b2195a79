// Follows a page of the manual as a reader would: types each command of its `console` blocks into a terminal, in order,
// and compares the screen with what the page shows. Blocks in any other language, such as `sh`, are not run.
//
// - `$ ` starts a command, and `server$ ` one on another machine, with a home of its own. Each home is `/home/you`.
// - A command that ends in ` &` keeps running; the page goes on once it has printed what is shown.
// - A line of `...` stands for any output. Ids, tokens, times and padding may differ: see output.ts.
// - With UPDATE_PAGES=1, the real output is written into the page wherever it differs.
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { expect } from 'vitest';
import { filesBelow } from '../scratch.js';
import { CHECKOUT } from '../workspace.js';
import { lacksTerminal, newMachine } from './machine.js';
import { Comparer, screenText } from './output.js';
import { stepsOf, withOutputs } from './steps.js';

const SHOWN_HOME = '/home/you';
const BACKGROUND_WAIT_MS = 20_000;
const demoText = filesBelow(join(CHECKOUT, 'apps/cli/demo'))
  .map((path) => readFileSync(path, 'utf8'))
  .join();

/**
 * - `agents`: the stand-ins on the PATH, `claude` or `codex`, and `cues`: what they do (see stand-in.cjs).
 * - `ports`: those that the page names. Free ones take their place.
 * - `env`: further variables. A machine with a name also has it as `CONFER_MACHINE`.
 * - `prepare(machine, name)`: gives a new machine what the page takes for granted, such as a history.
 */
export async function followPage({ skip }, name, { agents = [], cues = {}, ports = [], env = {}, prepare } = {}) {
  skip(lacksTerminal, "needs util-linux's script");
  const path = join(CHECKOUT, name);
  const page = readFileSync(path, 'utf8');
  const steps = stepsOf(page);
  expect(steps, `${name} has no console block`).not.toEqual([]);

  const freePorts = await Promise.all(ports.map(async (port) => [String(port), await findFreePort()]));
  const comparer = new Comparer(Object.fromEntries(freePorts), (id) => demoText.includes(id));
  const machines = new Map();
  const changes = [];
  for (const step of steps) {
    if (!machines.has(step.machine)) {
      const machine = newMachine({ agents, cues, env: { CONFER_MACHINE: step.machine || 'laptop', ...env } });
      await prepare?.(machine, step.machine);
      machines.set(step.machine, machine);
    }
    const { printed, matches } = await take(step, machines.get(step.machine), comparer);
    if (matches) continue;
    const output = comparer.updated(step.shown, printed);
    if (!process.env.UPDATE_PAGES) expect.fail(output, step.shown, `${name}:${step.start}: ${step.command}`);
    changes.push({ ...step, output });
  }
  if (changes.length > 0) writeFileSync(path, withOutputs(page, changes));
  return Object.fromEntries(machines);
}

async function take({ command, shown }, machine, comparer) {
  const isBackground = command.endsWith(' &');
  const typed = comparer.toActual(command.replace(/ &$/, '')).replaceAll(SHOWN_HOME, machine.home);
  const child = machine.type(typed);
  let raw = '';
  child.stdout.setEncoding('utf8').on('data', (text) => {
    raw += text;
  });
  const look = () => {
    const printed = screenText(raw)
      .replaceAll(machine.home, SHOWN_HOME)
      .replaceAll(machine.bin, '/usr/local/bin')
      .replaceAll(machine.scratch, '/tmp');
    return { printed, matches: comparer.matches(shown, printed) };
  };

  if (isBackground) {
    const deadline = Date.now() + BACKGROUND_WAIT_MS;
    while (!look().matches && Date.now() < deadline) await setTimeout(50);
    return look();
  }
  const { exitCode } = await child;
  // Where the page shows the output, that says whether the command is meant to fail.
  if (raw === '' || shown === '...') expect(exitCode, `${command}\n${screenText(raw)}`).toBe(0);
  return look();
}

async function findFreePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return String(port);
}
