import { existsSync } from 'node:fs';
import { absolutePath } from '@confer/host';
import { saveSetting } from '@confer/host/settings';
import { type AdapterView, type CheckedAdapters, ConferError } from '@confer/protocol';
import type { Context } from './context.js';
import { install, npm } from './install.js';
import { type Loaded, loadAdapters } from './load.js';
import { isPath } from './sources.js';

const CAPABILITIES = ['read', 'answer', 'run', 'integrate'] as const;

type HostContext = Context & { thirdParty: readonly Loaded[] };
type Known = Pick<Loaded, 'adapter' | 'problem'> & { source: string | null };

export async function listAdapters(context: HostContext): Promise<{ adapters: AdapterView[] }> {
  return { adapters: allKnown(context).map(viewOf) };
}

/** It is saved only if it loads. */
export async function addAdapter(
  context: HostContext,
  { adapter: typed }: { adapter: string },
): Promise<{ adapter: AdapterView }> {
  const path = absolutePath(context, typed);
  const isLocal = existsSync(path) || isPath(typed) || /^\.|^[^@:]*\/|\.([cm]?js|tgz)$/.test(typed);
  if (isLocal && !existsSync(path)) throw new ConferError('not_found', `${path} does not exist`);
  const source = isLocal && !/\.(tgz|tar\.gz)$/i.test(path) ? path : await install(context, isLocal ? path : typed);
  const others = context.thirdParty.filter((known) => known.source !== source);
  const [loaded] = (await loadAdapters(
    context,
    [source],
    others.flatMap(({ adapter }) => adapter?.kind ?? []),
  )) as [Loaded];
  await loaded.stop();
  const sources = context.config.adapters;
  if (loaded.problem) {
    if (!isPath(source) && !sources.includes(source)) await npm(context, 'uninstall', source);
    throw new ConferError('invalid_config', `${typed} was not added: ${loaded.problem}`);
  }
  save(context, [...new Set([...sources, source])]);
  return { adapter: viewOf(loaded) };
}

export async function removeAdapter(
  context: HostContext,
  { adapter: typed }: { adapter: string },
): Promise<{ adapter: AdapterView }> {
  const known = find(context, typed);
  if (!known)
    throw new ConferError('not_found', `there is no adapter "${typed}"`, { hint: '`confer adapter list` shows them' });
  if (known.source === null) throw new ConferError('validation_error', `${typed} is built in, and cannot be removed`);
  save(
    context,
    context.config.adapters.filter((source) => source !== known.source),
  );
  // It is no longer loaded either way.
  if (!isPath(known.source)) await npm(context, 'uninstall', known.source).catch(() => undefined);
  return { adapter: viewOf(known) };
}

/** Holds an adapter to the conformance suite on this machine's sessions. By default, all third-party ones. */
export async function checkAdapters(
  context: HostContext,
  { adapter: typed }: { adapter?: string },
): Promise<CheckedAdapters> {
  const known = typed === undefined ? undefined : find(context, typed);
  const fresh = typed === undefined || known ? [] : await loadAdapters(context, [absolutePath(context, typed)], []);
  const adapters: CheckedAdapters['adapters'] = [];
  const named = known ? [known] : fresh;
  for (const each of typed === undefined ? context.thirdParty : named) adapters.push(await check(context, each));
  for (const loaded of fresh) await loaded.stop();
  return { ok: adapters.every(({ problems }) => problems.length === 0), adapters };
}

async function check(context: HostContext, known: Known): Promise<CheckedAdapters['adapters'][number]> {
  const { adapter } = known;
  if (!adapter) return { ...viewOf(known), sessions: 0, messages: 0, sampled: 0 };
  const { checkHistory } = await import('@confer/adapter-kit/internal/check');
  const further = (context.config.roots[adapter.kind] ?? []).map((root) => absolutePath(context, root));
  return { ...viewOf(known), ...(await checkHistory(adapter, context.host, further)) };
}

function allKnown({ adapters, thirdParty }: HostContext): Known[] {
  const builtIn = adapters.filter((adapter) => !thirdParty.some((loaded) => loaded.adapter === adapter));
  return [...builtIn.map((adapter) => ({ source: null, adapter })), ...thirdParty];
}

function find(context: HostContext, typed: string): Known | undefined {
  const names = [typed, absolutePath(context, typed)];
  return allKnown(context).find(
    ({ source, adapter }) => adapter?.kind === typed.toLowerCase() || names.includes(source ?? ''),
  );
}

function viewOf({ source, adapter, problem }: Known): AdapterView {
  return {
    kind: adapter?.kind ?? null,
    source,
    capabilities: CAPABILITIES.filter((name) => adapter?.[name]),
    problems: problem ? [problem] : [],
  };
}

function save({ conferHome, cwd }: Context, sources: string[]): void {
  saveSetting(conferHome, [], 'adapters', sources, cwd);
}
