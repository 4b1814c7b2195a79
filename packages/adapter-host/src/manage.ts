import { existsSync } from 'node:fs';
import { type Adapter, foldMessages, newReport } from '@confer/adapter-kit';
import { absolutePath, messageOf } from '@confer/host';
import { saveSetting } from '@confer/host/settings';
import { type AdapterView, type CheckedAdapters, ConferError } from '@confer/protocol';
import type { Context } from './context.js';
import { install, npm } from './install.js';
import { type Loaded, loadAdapters } from './load.js';
import { isPath } from './sources.js';

const CAPABILITIES = ['read', 'answer', 'run', 'integrate'] as const;
const MAX_PROBLEMS = 10;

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

/** Reads every session that an adapter finds on this machine, and stores nothing. By default, of all third-party ones. */
export async function checkAdapters(
  context: HostContext,
  { adapter: typed }: { adapter?: string },
): Promise<CheckedAdapters> {
  const known = typed === undefined ? undefined : find(context, typed);
  const fresh = typed === undefined || known ? [] : await loadAdapters(context, [absolutePath(context, typed)], []);
  const adapters: CheckedAdapters['adapters'] = [];
  for (const each of typed === undefined ? context.thirdParty : known ? [known] : fresh) {
    const view = { ...viewOf(each), sessions: 0, messages: 0 };
    if (each.adapter)
      await readAll(context, each.adapter, view).catch((error: unknown) => view.problems.push(messageOf(error)));
    adapters.push(view);
  }
  for (const loaded of fresh) await loaded.stop();
  return { ok: adapters.every(({ problems }) => problems.length === 0), adapters };
}

async function readAll(
  context: Context,
  { kind, read }: Adapter,
  view: CheckedAdapters['adapters'][number],
): Promise<void> {
  if (!read) return;
  const further = (context.config.roots[kind] ?? []).map((root) => absolutePath(context, root));
  for (const root of [...(await read.roots(context.host)), ...further]) {
    const { sources, problems } = await read.list(root, context.host);
    view.problems.push(...problems.slice(0, MAX_PROBLEMS));
    for (const source of sources) {
      if (view.problems.length >= MAX_PROBLEMS) throw new Error('stopped there');
      try {
        const description = await read.describe(source);
        if (description) view.sessions++;
        if (!description || description.facts.unreadable) continue;
        for await (const _ of foldMessages(read.events(source, { details: true }), { report: newReport() }))
          view.messages++;
      } catch (error) {
        view.problems.push(`${source.path}: ${messageOf(error)}`);
      }
    }
  }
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
