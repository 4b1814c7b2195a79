import { absolutePath, count, within } from '@confer/host';
import { ConferError, type ForgetInput, type ForgetOutput, type Session } from '@confer/protocol';
import type { Mark } from '@confer/store';
import { type Entry, isOnlyCopy, newestFirst } from './catalog/entry.js';
import { type Catalog, loadCatalog } from './catalog/load.js';
import { type Context, withRepair } from './context.js';
import { refresh } from './listing/refresh.js';
import { asListed } from './listing/rows.js';
import { findForgotten } from './local/forgotten.js';
import { LocalSessions } from './local/sessions.js';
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
  const { owners, forgotten, forks, warnings } = await withRepair(context, async () => {
    const local = new LocalSessions(context);
    const { survey, warnings } = await local.refreshed();
    const key = session === undefined ? undefined : local.listed(await local.find(session)).key;
    const catalog = await loadCatalog(survey);
    const named =
      project === undefined
        ? catalog.entries.filter((entry) => entry.key === key)
        : inProject(context, catalog, project);
    const owners = withSubagents(catalog, named);
    const forks = await forksOf(context, catalog, new Set(owners.keys()));
    return {
      owners,
      forgotten: await local.present([...owners.keys()].map(asListed)),
      forks: await local.present(forks.map(asListed)),
      warnings,
    };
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
        // The refresh takes their names out of the listing, before the files are scrubbed.
        const after = await loadCatalog((await refresh(context)).survey);
        await purge(context, after, await context.store.index.states(), { alwaysScrub: true });
      }),
    );
  }
  const onlyCopies = [...owners.keys()].filter(isOnlyCopy).length;
  if (!dryRun || onlyCopies === 0) return { forgotten, forks, warnings };
  const caution = `Confer holds the only copy of ${count(onlyCopies, 'of these sessions', 'of these sessions')}`;
  return { forgotten, forks, warnings: [...warnings, caution] };
}

/** Lets Confer see a forgotten session again, as far as the agent still has it. */
export function restoreSession(
  context: Context,
  { session: reference }: { session: string },
): Promise<{ restored: Session[] }> {
  return withRepair(context, async () => {
    const marks = await context.store.marks.all();
    const [key, other] = findForgotten(marks, reference);
    if (!key) throw new ConferError('not_found', `no forgotten session has the id "${reference}"`);
    if (other)
      throw new ConferError('ambiguous', `several forgotten sessions start with ${reference}`, {
        hint: 'give the whole id',
      });
    const keys = [...marks].flatMap(([marked, mark]) => (marked === key || mark.forgottenWith === key ? marked : []));
    await context.store.marks.update(new Map(keys.map((marked) => [marked, { forgottenWith: undefined }])));
    const local = new LocalSessions(context);
    const { sessions } = await local.refreshed();
    return { restored: await local.present(await sessions.find({ keys })) };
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
