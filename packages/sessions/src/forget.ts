import { absolutePath, count, within } from '@confer/host';
import { ConferError, type ForgetInput, type ForgetOutput, type Session } from '@confer/protocol';
import type { Mark } from '@confer/store';
import { type Entry, isOnlyCopy, newestFirst } from './catalog/entry.js';
import { type Catalog, loadCatalog } from './catalog/load.js';
import { findForgotten, findSession, present } from './catalog/references.js';
import { type Context, withRepair } from './context.js';
import { forksOf, withSubagents } from './relatives.js';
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
  const onlyCopies = [...owners.keys()].filter(isOnlyCopy).length;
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
