import { existsSync } from 'node:fs';
import { absolutePath, count, within } from '@confer/host';
import { ConferError, type PushInput, type PushOutput } from '@confer/protocol';
import { type Context, outgoingSessions } from '@confer/sessions';
import { Client } from '../client.js';
import { saveProjects, selfOf } from '../sharing.js';
import { identityOf, type Known, loadManifest, unwanted, withdraw } from './manifest.js';
import { Pace } from './pace.js';
import { Round } from './round.js';

/** Sends the masked conversations of the chosen projects, and takes back those that were forgotten. */
export async function push(context: Context, input: PushInput): Promise<PushOutput> {
  const client = new Client(context, 'writing');
  const named = (input.projects ?? []).map((folder) => absolutePath(context, folder));
  const unshared = (input.unshare ?? []).map((folder) => absolutePath(context, folder));
  const { origin, machine, folders } = selfOf(context, client.url);
  if (folders.length + named.length + unshared.length === 0) {
    const hint = 'choose a directory with `confer push --project <dir>`; add --dry-run to see what that would send';
    throw new ConferError('validation_error', `nothing was sent: no project is shared with ${client.url}`, { hint });
  }
  await checkChoice(context, named, unshared, folders);

  const pace = input.watch && !input.dryRun ? new Pace() : undefined;
  let known: Map<string, Known> | undefined;
  let isSaved = Boolean(input.dryRun);
  async function round(isRepeat: boolean): Promise<PushOutput> {
    // Read each time, so that a watch stops sending what another command has unshared.
    const saved = selfOf(context, client.url).folders;
    const shared =
      isSaved && !input.dryRun
        ? [...saved]
        : [...new Set([...saved, ...named])].filter((folder) => !within(unshared)(folder));
    known ??= await loadManifest(client, origin);
    if (!isSaved) saveProjects(context, client.url, shared);
    isSaved = true;

    const projects = named.length + unshared.length > 0 ? named.filter((folder) => shared.includes(folder)) : shared;
    const { sessions: chosen, isForgotten, changingFolders, warnings } = await outgoingSessions(context, projects);
    pace?.watch(await changingFolders());
    const doomed = unwanted(known, isForgotten, unshared);
    if (!input.dryRun) await withdraw(client, origin, doomed);
    for (const session of doomed) known.delete(identityOf(session));

    const leaving = chosen.filter(({ mayLeave }) => mayLeave);
    const tally = await new Round(context, client, { origin, machine, folders }, known, {
      dryRun: input.dryRun,
      isRepeat,
    }).run(leaving);
    if (tally.failed > 0) known = undefined;
    const held =
      chosen.length > leaving.length
        ? [`not pushed: ${count(chosen.length - leaving.length, 'session')} excluded or unreadable`]
        : [];
    return {
      url: client.url,
      machine,
      projects,
      ...tally,
      withdrawn: doomed.length,
      warnings: [...warnings, ...held, ...tally.warnings],
    };
  }

  if (!pace) return round(false);
  const repeatable = (isRepeat: boolean): Promise<PushOutput> =>
    round(isRepeat).catch((error: unknown) => {
      known = undefined;
      throw error;
    });
  return watch(context, pace, repeatable).finally(() => pace.close());
}

async function checkChoice(
  context: Context,
  named: string[],
  unshared: string[],
  saved: readonly string[],
): Promise<void> {
  for (const folder of unshared) {
    const wider = [...saved, ...named].find((shared) => !within([folder])(shared) && within([shared])(folder));
    if (wider)
      throw new ConferError('validation_error', `${folder} is shared as a part of ${wider}`, {
        hint: 'unshare that, or add this one to the setting exclude',
      });
  }
  const missing = named.filter((folder) => !existsSync(folder));
  const { sessions = [] } = missing.length > 0 ? await outgoingSessions(context, missing) : {};
  const mistyped = missing.find((folder) => !sessions.some(({ facts }) => within([folder])(facts.cwd)));
  if (mistyped)
    throw new ConferError('not_found', `${mistyped} does not exist, and has no sessions`, {
      hint: '`confer storage` lists the projects',
    });
}

/** A server that is away is waited for. Any other failure ends the watch. */
async function watch(context: Context, pace: Pace, round: (isRepeat: boolean) => Promise<PushOutput>): Promise<never> {
  const tell = (stage: string): void => context.onProgress?.({ stage, milestone: true });
  let told = new Set<string>();
  for (let isRepeat = false; ; isRepeat = true) {
    const started = performance.now();
    let notes: string[];
    let hasFailed = true;
    try {
      const { pushed, withdrawn, warnings, projects, failed } = await round(isRepeat);
      hasFailed = failed > 0;
      if (!isRepeat) tell(`watching ${projects.join(', ')}`);
      if (pushed.length + withdrawn > 0)
        tell(`pushed ${count(pushed.length, 'session')}${withdrawn > 0 ? `, took back ${withdrawn}` : ''}`);
      notes = warnings;
    } catch (error) {
      if (!ConferError.is(error) || error.code !== 'unavailable') throw error;
      notes = [`${error.message}; trying again`];
    }
    for (const note of notes) if (!told.has(note)) tell(`note: ${note}`);
    told = new Set(notes);
    await pace.wait(performance.now() - started, hasFailed, context.signal);
  }
}
