import { existsSync } from 'node:fs';
import { absolutePath, within } from '@confer/host';
import { ConferError, type PushInput, type PushOutput } from '@confer/protocol';
import { type Context, outgoingSessions } from '@confer/sessions';
import { Client } from '../client.js';
import { selfOf } from '../sharing.js';
import { excludedFolders } from './excluded.js';
import { Pace } from './pace.js';
import { Pusher } from './pusher.js';
import { watch } from './watch.js';

/** Sends the masked conversations of the chosen projects, and takes back those that were forgotten. */
export async function push(context: Context, input: PushInput): Promise<PushOutput> {
  const client = new Client(context, 'writing');
  const named = (input.projects ?? []).map((folder) => absolutePath(context, folder));
  const unshared = (input.unshare ?? []).map((folder) => absolutePath(context, folder));
  const { folders } = selfOf(context, client.url);
  if (folders.length + named.length + unshared.length === 0) {
    const hint = 'choose a directory with `confer push --project <dir>`; add --dry-run to see what that would send';
    throw new ConferError('validation_error', `nothing was sent: no project is shared with ${client.url}`, { hint });
  }
  assertCanUnshare(context, unshared, [...folders, ...named]);
  await assertNoneMistyped(context, named);

  const pusher = new Pusher(context, client, { named, unshared }, Boolean(input.dryRun));
  if (!input.watch || input.dryRun) return pusher.round();
  const pace = new Pace();
  return watch(context, pace, pusher).finally(() => pace.close());
}

/** A part of a shared directory would be sent again by the next push, unless it is excluded. */
function assertCanUnshare(context: Context, unshared: string[], shared: string[]): void {
  const isExcluded = within(excludedFolders(context));
  for (const folder of unshared) {
    if (isExcluded(folder)) continue;
    const wider = shared.find((other) => within([other])(folder) && !within([folder])(other));
    if (!wider) continue;
    throw new ConferError('validation_error', `${folder} is shared as a part of ${wider}`, {
      hint: 'unshare that, or first add this one to the setting exclude',
    });
  }
}

/** A directory that is gone can still be pushed, if it has sessions. */
async function assertNoneMistyped(context: Context, named: string[]): Promise<void> {
  const missing = named.filter((folder) => !existsSync(folder));
  if (missing.length === 0) return;
  const { sessions } = await outgoingSessions(context, missing);
  const mistyped = missing.find((folder) => !sessions.some(({ facts }) => within([folder])(facts.cwd)));
  if (!mistyped) return;
  throw new ConferError('not_found', `${mistyped} does not exist, and has no sessions`, {
    hint: '`confer storage` lists the projects',
  });
}
