import { existsSync } from 'node:fs';
import type { Adapter } from '@confer/adapter-kit';
import { drain, findProgram, messageOf, withHint } from '@confer/host';
import { maskSecrets } from '@confer/masking';
import { type AgentReport, ConferError, type DoctorOutput } from '@confer/protocol';
import { defaultConfig } from '@confer/protocol/internal';
import { parseSessionKey, type Store } from '@confer/store';
import { discover, originalsOf, settingProblems } from './catalog/discovery.js';
import { type Context, withRepair } from './context.js';
import { describeLosses } from './conversation/losses.js';
import { readOriginal } from './conversation/original.js';

/** Reads every session in full, trusting nothing stored, and reports what stood in the way. */
export async function diagnose(context: Context): Promise<DoctorOutput> {
  const { store } = context;
  const problems: string[] = [];
  async function tried<T>(check: () => T | Promise<T>): Promise<T | undefined> {
    try {
      return await check();
    } catch (error) {
      problems.push(withHint(ConferError.from(error)));
      return undefined;
    }
  }
  const config = (await tried(() => context.config)) ?? defaultConfig;
  const damage = (await tried(() => findDamage(store))) ?? [];
  await tried(() => withRepair(context, () => store.index.states()));

  const agents: AgentReport[] = [];
  // Not a copy, which would read the settings again and fail where their file is broken.
  const usable: Context = Object.create(context, { config: { value: config } });
  problems.push(...settingProblems(usable));
  for (const adapter of context.adapters) agents.push(await diagnoseAgent(usable, adapter));
  return { home: context.conferHome, agents, problems: [...damage, ...problems], damaged: damage.length > 0 };
}

async function findDamage({ upkeep, marks, kept }: Store): Promise<string[]> {
  if (!upkeep) {
    await Promise.all([marks.all(), kept.states()]);
    return [];
  }
  return (await upkeep.verify()).map(({ message, key }) => {
    if (key === undefined) return message;
    return `session ${parseSessionKey(key).id}: ${message}; \`confer sync --rebuild\` mends it if it can`;
  });
}

async function diagnoseAgent(context: Context, adapter: Adapter): Promise<AgentReport> {
  const discovery = await discover(context, adapter);
  const { kind, roots, problems } = discovery;
  const originals = originalsOf(discovery);
  const unknown = new Map<string, number>();
  let [done, sessions, unreadable, skippedLines] = [0, 0, 0, 0];
  for (const original of originals.values()) {
    context.onProgress?.({ stage: `Reading ${kind}`, done: done++, total: originals.size });
    const { reader, source } = original;
    try {
      const description = await reader.describe(source);
      if (!description) continue;
      sessions++;
      if (description.facts.unreadable) unreadable++;
      const reading = readOriginal(original, { mask: false });
      await drain(reading.messages);
      skippedLines += reading.report.corrupt + reading.report.oversized;
      for (const [type, times] of reading.report.unknown) {
        const masked = maskSecrets(type);
        unknown.set(masked, (unknown.get(masked) ?? 0) + times);
      }
      for (const loss of describeLosses(reading.losses)) problems.push(`${source.path}: ${loss}`);
    } catch (error) {
      unreadable++;
      problems.push(ConferError.is(error) ? error.message : `cannot read ${source.path}: ${messageOf(error)}`);
    }
  }
  return {
    kind,
    program: findProgram(adapter, context.host) ?? null,
    roots: roots.map((path) => ({ path, exists: existsSync(path) })),
    sessions,
    unreadable,
    skippedLines,
    unknownRecordTypes: Object.fromEntries(unknown),
    problems,
  };
}
