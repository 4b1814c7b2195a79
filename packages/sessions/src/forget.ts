import { ConferError, count, type ForgetInput, type ForgetOutput, type Message, type Session } from '@confer/protocol';
import type { Mark } from '@confer/store';
import { localKey } from './catalog/discovery.js';
import { type Entry, isSubagent, newestFirst } from './catalog/entry.js';
import { type Catalog, loadCatalog } from './catalog/load.js';
import { findForgotten, findSession, present } from './catalog/references.js';
import { type Context, withRepair } from './context.js';
import { openConversation } from './conversation/open.js';
import { absolutePath, within } from './places.js';
import { purge } from './sync/purge.js';

/** Removes sessions from Confer's files for good, with their sub-agents. The agents' own files stay as they are. */
export async function forgetSessions(
  context: Context,
  { session, project, dryRun }: ForgetInput,
): Promise<ForgetOutput> {
  if ((session === undefined) === (project === undefined)) {
    throw new ConferError('validation_error', 'name either one session or one project to forget');
  }
  const { catalog, owners, forks } = await withRepair(context, async () => {
    const catalog = await loadCatalog(context);
    const named = session === undefined ? inProject(context, catalog, project ?? '') : [findSession(catalog, session)];
    const owners = withSubagents(catalog, named);
    return { catalog, owners, forks: await forksOf(context, catalog, new Set(owners.keys())) };
  });

  if (!dryRun) {
    const marks = [...owners].map(([{ key }, owner]): [string, Mark] => [
      key,
      { forgottenWith: owner.key, name: undefined },
    ]);
    // Marked first: if this is interrupted, the next sync finishes the removal.
    await context.store.marks.update(new Map(marks));
    await withRepair(context, () =>
      context.store.exclusively(async () => {
        const after = await loadCatalog(context);
        await purge(context, after, await context.store.index.states(), { alwaysScrub: true });
      }),
    );
  }
  const onlyCopies = [...owners.keys()].filter((entry) => !entry.original).length;
  return {
    forgotten: [...owners.keys()].map((entry) => present(catalog, entry)),
    forks: forks.map((entry) => present(catalog, entry)),
    warnings: [
      ...catalog.warnings,
      ...(onlyCopies > 0 && dryRun
        ? [`Confer holds the only copy of ${count(onlyCopies, 'of these sessions', 'of these sessions')}`]
        : []),
    ],
  };
}

/** Lets Confer see a forgotten session again, as far as the agent still has it. */
export function restoreSession(
  context: Context,
  { session: reference }: { session: string },
): Promise<{ restored: Session[] }> {
  return withRepair(context, async () => {
    const before = await loadCatalog(context);
    const [key, other] = findForgotten(before, reference);
    if (!key) throw new ConferError('not_found', `no forgotten session has the id "${reference}"`);
    if (other)
      throw new ConferError('ambiguous', `several forgotten sessions start with ${reference}`, {
        hint: 'give the whole id',
      });
    const keys = [...before.marks].flatMap(([marked, mark]) =>
      marked === key || mark.forgottenWith === key ? marked : [],
    );
    await context.store.marks.update(new Map(keys.map((marked) => [marked, { forgottenWith: undefined }])));
    const after = await loadCatalog(context);
    return {
      restored: after.entries.filter((entry) => keys.includes(entry.key)).map((entry) => present(after, entry)),
    };
  });
}

function inProject(context: Context, { entries }: Catalog, project: string): Entry[] {
  const folder = absolutePath(context, project);
  const isInside = within([folder]);
  const found = entries.filter(({ facts }) => isInside(facts.cwd)).sort(newestFirst);
  if (found.length > 0) return found;
  throw new ConferError('not_found', `there are no sessions in ${folder}`, {
    hint: '`confer storage` lists the projects',
  });
}

/** Each session to forget, with the named one that takes it along. */
function withSubagents({ entries }: Catalog, named: Entry[]): Map<Entry, Entry> {
  const children = groupBy(entries.filter(isSubagent), parentKey);
  const owners = new Map(named.map((entry) => [entry, entry]));
  for (const [entry, owner] of owners) for (const child of children.get(entry.key) ?? []) owners.set(child, owner);
  return owners;
}

/** A fork and its parent share their first turns. Some agents keep no link between them, so those are compared too. */
async function forksOf(context: Context, { entries }: Catalog, forgotten: Set<Entry>): Promise<Entry[]> {
  const forks = entries.filter(({ facts }) => facts.parent?.relation === 'fork');
  const [byKey, forksByParent] = [groupBy(entries, ({ key }) => key), groupBy(forks, parentKey)];
  const family = new Set(forgotten);
  for (const entry of family) {
    const parentAndSiblings = forks.includes(entry)
      ? [byKey, forksByParent].map((map) => map.get(parentKey(entry)))
      : [];
    for (const relative of [forksByParent.get(entry.key), ...parentAndSiblings].flat())
      if (relative) family.add(relative);
  }

  const places = new Set([...forgotten].map(placeOf));
  const neighbours = entries.filter((entry) => !family.has(entry) && !isSubagent(entry) && places.has(placeOf(entry)));
  if (neighbours.length > 0) {
    const openings = new Set<string | undefined>();
    for (const entry of forgotten) openings.add(await openingOf(context, entry));
    openings.delete(undefined);
    for (const entry of neighbours) if (openings.has(await openingOf(context, entry))) family.add(entry);
  }
  return entries.filter((entry) => family.has(entry) && !forgotten.has(entry));
}

async function openingOf(context: Context, entry: Entry): Promise<string | undefined> {
  const identify = ({ timestamp, text }: Message): string | undefined =>
    timestamp ? `${timestamp} ${text}` : undefined;
  try {
    for await (const message of (await openConversation(context, entry, {})).messages(0)) return identify(message);
  } catch (error) {
    if (!ConferError.is(error)) throw error;
  }
  return undefined;
}

function parentKey({ kind, facts }: Entry): string {
  return localKey(kind, facts.parent?.id ?? '');
}

function placeOf({ kind, facts }: Entry): string {
  return `${kind} ${facts.cwd}`;
}

function groupBy(entries: Entry[], keyOf: (entry: Entry) => string): Map<string, Entry[]> {
  const groups = new Map<string, Entry[]>();
  for (const entry of entries) {
    const group = groups.get(keyOf(entry)) ?? [];
    group.push(entry);
    groups.set(keyOf(entry), group);
  }
  return groups;
}
