// The actions of `vflow` that are about the work itself, and so also take a plain spawn.

import { setTimeout } from 'node:timers/promises';
import { count } from '@confer/host';
import type { AboutWorkflow, CleanOutput, WatchOutput } from '@confer/protocol';
import type { Invocation } from '../command.js';
import { requireConsent } from '../consent.js';
import type { Terminal } from '../terminal.js';

const WATCH_INTERVAL_MS = 500;
/** Reading long transcripts takes time, and watching should use a small share of a core. */
const REST_PER_WORK = 4;

interface Call extends Pick<Invocation, 'confer' | 'terminal'> {
  flags: Partial<Record<'json' | 'stat' | 'squash' | 'force' | 'yes' | 'all', true>> & { timeout?: number };
}

export async function diff({ confer, terminal, flags }: Call, about: AboutWorkflow): Promise<void> {
  const result = await confer.diffWork({ ...about, stat: flags.stat });
  terminal.warn(result.warnings);
  if (flags.json) return terminal.json(result, 2);
  const changed = result.diffs.filter(({ text }) => text !== '');
  if (changed.length === 0) return terminal.note(`"${result.title}" has changed nothing`);
  for (const { branch, text } of changed) {
    if (changed.length > 1) terminal.line(`=== ${branch} ===`, 'bold');
    if (!terminal.isInteractive) terminal.exactly(`${text}\n`);
    else for (const line of text.split(/\r?\n/)) terminal.line(line, styleOfDiffLine(line));
  }
}

function styleOfDiffLine(line: string): 'bold' | 'accent' | 'good' | 'bad' | undefined {
  if (/^(diff |\+\+\+ |--- )/.test(line)) return 'bold';
  if (line.startsWith('@@')) return 'accent';
  if (line.startsWith('+')) return 'good';
  return line.startsWith('-') ? 'bad' : undefined;
}

export async function merge({ confer, terminal, flags }: Call, about: AboutWorkflow): Promise<void> {
  const result = await confer.mergeWork({ ...about, squash: flags.squash, force: flags.force });
  const { id, title, branches, into, commit } = result;
  terminal.warn(result.warnings);
  if (flags.json || !terminal.isInteractive) return terminal.json(result, 2);
  if (branches.length === 0) terminal.line(`${into} already holds all of "${title}"`);
  else terminal.line(`merged "${title}" into ${into}, which is now at ${commit.slice(0, 8)}`, 'good');
  terminal.line(`(to remove its worktrees and branches: vflow clean ${id.slice(0, 8)})`, 'dim');
}

export async function clean({ confer, terminal, flags }: Call, about: AboutWorkflow): Promise<void> {
  const input = { ...about, all: flags.all };
  if (!flags.yes) {
    const { removed } = await confer.cleanWork({ ...input, dryRun: true });
    if (removed.length > 0) await confirmRemoval(terminal, removed);
  }
  const result = await confer.cleanWork(input);
  if (flags.json || !terminal.isInteractive) return terminal.json(result, 2);
  for (const { branch, path } of result.removed) terminal.line(`removed ${branch}, and ${path}`);
  for (const { branch, reason } of result.kept) terminal.line(`kept ${branch}: ${reason}`);
  if (result.removed.length + result.kept.length === 0) terminal.line('nothing to clean');
  if (!flags.all && about.workflow === undefined) terminal.line('(for every spawn here: vflow clean --all)', 'dim');
}

async function confirmRemoval(terminal: Terminal, places: CleanOutput['removed']): Promise<void> {
  terminal.note(`This removes ${count(places.length, 'worktree')}, with the branch and the ignored files of each:`);
  for (const { branch, path } of places) terminal.note(`  ${branch}  ${path}`);
  await requireConsent(terminal, 'Go ahead?', 'nothing was removed');
}

/** Prints what happens until nothing more will, and gives the last answer. */
export async function watch({ confer, terminal, flags }: Call, about: AboutWorkflow): Promise<WatchOutput> {
  const deadline = performance.now() + (flags.timeout ?? Infinity) * 1000;
  let latest: WatchOutput | undefined;
  for (;;) {
    const started = performance.now();
    const wasIdle = latest?.isIdle;
    latest = await confer.watchWork({ ...about, workflow: latest?.id ?? about.workflow, cursor: latest?.cursor });
    for (const event of latest.events) {
      if (flags.json) terminal.json(event);
      else printEvent(terminal, event);
    }
    terminal.finish();
    // Twice, as a supervisor that has just been started takes a moment to show.
    if ((latest.isIdle && wasIdle) || performance.now() >= deadline) return latest;
    await setTimeout(Math.max(WATCH_INTERVAL_MS, (performance.now() - started) * REST_PER_WORK));
  }
}

function printEvent(terminal: Terminal, { who, type, text }: WatchOutput['events'][number]): void {
  if (type === 'handoff') terminal.line(text, 'bold');
  else if (type === 'tool') terminal.line(`  ${who} ▸ ${text}`, 'dim');
  else terminal.line(`  ${who}: ${text}`);
}
