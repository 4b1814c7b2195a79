import { existsSync } from 'node:fs';
import { absolutePath } from '@confer/host';
import { saveSetting } from '@confer/host/settings';
import { type AdapterView, type CheckedAdapters, ConferError } from '@confer/protocol';
import type { Context } from './context.js';
import { install, uninstall } from './install.js';
import { type Loaded, loadAdapters } from './load.js';
import { isPath } from './sources.js';

const CAPABILITIES = ['read', 'answer', 'run', 'integrate'] as const;
const TARBALL = /\.(tgz|tar\.gz)$/i;
/** It starts with a dot, has a slash outside any scope or URL, or ends as a script or a tarball does. */
const LOOKS_LIKE_A_FILE = /^\.|^[^@:]*[\\/]|\.([cm]?js|tgz)$/;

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
  const source = await obtain(context, typed);
  const others = context.thirdParty.filter((known) => known.source !== source);
  const takenKinds = others.flatMap(({ adapter }) => adapter?.kind ?? []);
  const [loaded] = (await loadAdapters(context, [source], takenKinds)) as [Loaded];
  await loaded.stop();

  const sources = context.config.adapters;
  if (loaded.problem) {
    const wasInstalledNow = !isPath(source) && !sources.includes(source);
    if (wasInstalledNow) await uninstall(context, source);
    throw new ConferError('invalid_config', `${typed} was not added: ${loaded.problem}`);
  }
  save(context, [...new Set([...sources, source])]);
  return { adapter: viewOf(loaded) };
}

/** Gives the source to load: a file or a folder where it is, and a tarball or a package once it is installed. */
async function obtain(context: Context, typed: string): Promise<string> {
  const path = absolutePath(context, typed);
  if (existsSync(path)) return TARBALL.test(path) ? install(context, path) : path;
  // npm would take "adapters/mine" for a repository on GitHub.
  if (isPath(typed) || LOOKS_LIKE_A_FILE.test(typed)) throw new ConferError('not_found', `${path} does not exist`);
  return install(context, typed);
}

export async function removeAdapter(
  context: HostContext,
  { adapter: typed }: { adapter: string },
): Promise<{ adapter: AdapterView }> {
  const known = find(context, typed);
  if (!known)
    throw new ConferError('not_found', `there is no adapter "${typed}"`, { hint: '`confer adapter list` shows them' });
  if (known.source === null) throw new ConferError('validation_error', `${typed} is built in, and cannot be removed`);
  const remaining = context.config.adapters.filter((source) => source !== known.source);
  save(context, remaining);
  // It is no longer loaded either way.
  if (!isPath(known.source)) await uninstall(context, known.source).catch(() => undefined);
  return { adapter: viewOf(known) };
}

/** Holds an adapter to the conformance suite on this machine's sessions. By default, all third-party ones. */
export async function checkAdapters(
  context: HostContext,
  { adapter: typed }: { adapter?: string },
): Promise<CheckedAdapters> {
  if (typed === undefined) return checkEach(context, context.thirdParty);
  const known = find(context, typed);
  if (known) return checkEach(context, [known]);

  const [notAdded] = (await loadAdapters(context, [absolutePath(context, typed)], [])) as [Loaded];
  try {
    return await checkEach(context, [notAdded]);
  } finally {
    await notAdded.stop();
  }
}

async function checkEach(context: HostContext, chosen: readonly Known[]): Promise<CheckedAdapters> {
  const adapters: CheckedAdapters['adapters'] = [];
  for (const known of chosen) adapters.push(await check(context, known));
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
