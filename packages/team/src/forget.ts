import { absolutePath, within } from '@confer/host';
import { ConferError, type ForgetInput, type ForgetOutput, removedSchema, type Session } from '@confer/protocol';
import {
  type Context,
  findSession,
  forgetSessions as forgetHere,
  outgoingSessions,
  withSource,
} from '@confer/sessions';
import { Client } from './client.js';
import { hasServer } from './login/has-server.js';
import { loadLeftBehind } from './push/copied-home.js';
import { loadManifest, unwanted, withdraw } from './push/manifest.js';
import { readSharing, selfOf } from './sharing.js';
import { exactReference, localReference } from './sources/machines.js';

const NOT_THE_SERVER = "it is not this machine's server now";

/** Forgets sessions here and on the server. One that is only on the server is deleted there. */
export async function forgetSessions(context: Context, input: ForgetInput): Promise<ForgetOutput> {
  const client = hasServer(context) ? new Client(context, 'writing') : undefined;
  const { session, project, dryRun } = input;
  const mayBeElsewhere = client && session !== undefined && project === undefined;
  const found = mayBeElsewhere ? await withSource(context, (source) => findSession(source, { session })) : undefined;
  const named = found?.session;
  if (client && named?.remote) return deleteOnServer(client, named, dryRun);

  const result = await forgetHere(context, named ? { ...input, session: localReference(named) } : input);
  if (dryRun) return result;
  // By each server that may have a copy: why that was not removed.
  const causes = new Map(serversWith(context, result.forgotten).map((url) => [url, NOT_THE_SERVER]));
  if (client) {
    try {
      await withdrawForgotten(context, client, project);
      causes.delete(client.url);
    } catch (error) {
      if (!ConferError.is(error)) throw error;
      if (causes.has(client.url)) causes.set(client.url, error.message);
    }
  }
  const notes = [...causes].map(
    ([url, cause]) => `a pushed copy may still be on ${url} (${cause}); the next \`confer push\` there removes it`,
  );
  return { ...result, warnings: [...result.warnings, ...notes] };
}

async function deleteOnServer(client: Client, session: Session, dryRun = false): Promise<ForgetOutput> {
  const { removed } = dryRun
    ? { removed: [session] }
    : await client.call('deleteSession', { session: exactReference(session) }, removedSchema);
  return {
    forgotten: removed,
    forks: [],
    warnings: [`it is deleted on ${client.url}, and stays on ${session.machine}`],
  };
}

/** The URLs of the servers that one of these sessions' directories is shared with. */
function serversWith(context: Context, sessions: ForgetOutput['forgotten']): string[] {
  return Object.entries(readSharing(context).projects)
    .filter(([, folders]) => sessions.some(({ cwd }) => within(folders)(cwd ?? undefined)))
    .map(([url]) => url);
}

async function withdrawForgotten(context: Context, client: Client, project: string | undefined): Promise<void> {
  const { isForgotten } = await outgoingSessions(context, []);
  const { origin } = selfOf(context, client.url);
  const present = { origin, known: await loadManifest(client, origin) };
  const folders = project === undefined ? [] : [absolutePath(context, project)];
  for (const pushed of [present, ...(await loadLeftBehind(context, client))])
    await withdraw(client, pushed.origin, unwanted(pushed.known, isForgotten, folders));
}
