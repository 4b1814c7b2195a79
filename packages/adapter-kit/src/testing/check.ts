// `confer adapter check`: the conformance suite with a real history for its fixture. The rules that need only reading
// are applied to every session. The suite itself also damages files, so it gets copies of a few small sessions.
import { cpSync, mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join, relative } from 'node:path';
import { attempt, messageOf, within } from '@confer/host';
import type { Source } from '@confer/protocol';
import type { Adapter, Host, ReadCapability } from '../adapter.js';
import { filesBelow } from '../files/walk.js';
import { conformanceTests } from './conformance.js';
import { readHome, readSource } from './read-home.js';
import { assertAllUnderstood, assertNoTextInCheckpoints, assertSameMessages } from './rules.js';

const MAX_PROBLEMS = 10;
const SAMPLES = 2;
/** The suite reads a file again after each of its lines. */
const MAX_SAMPLE_BYTES = 256 * 1024;

export interface Checked {
  sessions: number;
  messages: number;
  /** How many sessions the whole suite ran on. */
  sampled: number;
  problems: string[];
}

interface Sample {
  root: string;
  source: Source;
  bytes: number;
}

export async function checkHistory(adapter: Adapter, host: Host, furtherRoots: readonly string[]): Promise<Checked> {
  const checked: Checked = { sessions: 0, messages: 0, sampled: 0, problems: [] };
  const { read } = adapter;
  if (!read) return checked;
  try {
    const samples: Sample[] = [];
    for (const root of [...(await read.roots(host)), ...furtherRoots]) {
      const sound = await checkRoot(read, root, host, checked);
      samples.push(...sound.flatMap((source) => sampleOf(root, source) ?? []));
    }
    await runSuite(adapter, read, samples.sort((a, b) => a.bytes - b.bytes).slice(0, SAMPLES), checked);
  } catch (error) {
    checked.problems.push(messageOf(error));
  }
  return checked;
}

/** Gives the sessions that break no rule, and have a question and an answer. */
async function checkRoot(read: ReadCapability, root: string, host: Host, checked: Checked): Promise<Source[]> {
  const { sources, problems } = await read.list(root, host);
  checked.problems.push(...problems.slice(0, MAX_PROBLEMS));
  const sound: Source[] = [];
  for (const source of sources) {
    if (checked.problems.length >= MAX_PROBLEMS) throw new Error('stopped there');
    try {
      const plain = await readSource(read, source, {});
      if (!plain) continue;
      checked.sessions++;
      checked.messages += plain.messages.length;
      assertAllUnderstood(plain);
      assertNoTextInCheckpoints(plain);
      const detailed = await readSource(read, source, { details: true });
      // A session that is in use has grown meanwhile.
      const isUnchanged = (detailed?.facts.updatedAt ?? '') === (plain.facts.updatedAt ?? '');
      if (detailed && isUnchanged) assertSameMessages(plain, detailed);
      if (plain.messages.length > 1) sound.push(source);
    } catch (error) {
      checked.problems.push(`${source.path}: ${messageOf(error)}`);
    }
  }
  return sound;
}

function sampleOf(root: string, source: Source): Sample | undefined {
  const { path } = source;
  if (!within([root], false)(path)) return undefined;
  const files = (): string[] => (statSync(path).isDirectory() ? filesBelow(path) : [path]);
  const bytes = attempt(() => files().reduce((sum, file) => sum + statSync(file).size, 0));
  return bytes !== undefined && bytes <= MAX_SAMPLE_BYTES ? { root, source, bytes } : undefined;
}

async function runSuite(adapter: Adapter, read: ReadCapability, samples: Sample[], checked: Checked): Promise<void> {
  if (samples.length === 0) return;
  const roots = [...new Set(samples.map(({ root }) => root))];
  const copyOf = (root: string, home: string): string => join(home, `root-${roots.indexOf(root)}`, basename(root));
  const copiesIn = ({ home }: Host): string[] => roots.map((root) => copyOf(root, home));
  const home = mkdtempSync(join(tmpdir(), 'confer-check-'));
  try {
    for (const { root, source } of samples) {
      const copy = join(copyOf(root, home), relative(root, source.path));
      cpSync(source.path, copy, { recursive: true, dereference: true });
    }
    // A session that needs further files does not read from its copy, which is no fault.
    const onCopies = { ...adapter, read: { ...read, roots: copiesIn } };
    const copied = await readHome(onCopies, { home, env: {} }).catch(() => undefined);
    const sessions = [...(copied ?? [])].map(([id, { messages }]) => ({ id, messages }));
    checked.sampled = sessions.length;
    if (sessions.length === 0) return;

    const allRoots = async (host: Host): Promise<string[]> => [...(await read.roots(host)), ...copiesIn(host)];
    const withAllRoots = { ...adapter, read: { ...read, roots: allRoots } };
    for (const { name, run } of conformanceTests(withAllRoots, { home, sessions }))
      await run().catch(() => checked.problems.push(`it fails the conformance test "${name}"`));
  } finally {
    rmSync(home, { recursive: true, force: true });
  }
}
