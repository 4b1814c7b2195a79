import { absolutePath, within } from '@confer/host';
import { ConferError, type ForgetInput, type ForgetOutput, removedSchema } from '@confer/protocol';
import {
  type Context,
  findSession,
  forgetSessions as forgetHere,
  outgoingSessions,
  withSource,
} from '@confer/sessions';
import { Client } from './client.js';
import { loadLeftBehind } from './push/copied-home.js';
import { loadManifest, unwanted, withdraw } from './push/manifest.js';
import { readSharing, selfOf } from './sharing.js';
import { exactReference, localReference } from './sources/machines.js';

/** Forgets sessions here and on the server. One that is only on the server is deleted there. */
export async function forgetSessions(context: Context, input: ForgetInput): Promise<ForgetOutput> {
  const client = Client.isConfigured(context) ? new Client(context, 'writing') : undefined;
  const { session } = input;
  const mayBeElsewhere = client && session !== undefined && input.project === undefined;
  const found = mayBeElsewhere ? await withSource(context, (source) => findSession(source, { session })) : undefined;
  const named = found?.session;
  if (client && named?.remote) {
    const { removed } = input.dryRun
      ? { removed: [named] }
      : await client.call('deleteSession', { session: exactReference(named) }, removedSchema);
    return {
      forgotten: removed,
      forks: [],
      warnings: [`it is deleted on ${client.url}, and stays on ${named.machine}`],
    };
  }

  const result = await forgetHere(context, named ? { ...input, session: localReference(named) } : input);
  if (input.dryRun) return result;
  const { projects } = readSharing(context);
  const holders = Object.keys(projects).filter((url) =>
    result.forgotten.some(({ cwd }) => within(projects[url] ?? [])(cwd ?? undefined)),
  );
  const unreached = new Map(holders.map((url) => [url, "it is not this machine's server now"]));
  if (client) {
    try {
      const { isForgotten } = await outgoingSessions(context, []);
      const { origin } = selfOf(context, client.url);
      const present = { origin, known: await loadManifest(client, origin) };
      const folders = input.project === undefined ? [] : [absolutePath(context, input.project)];
      for (const pushed of [present, ...(await loadLeftBehind(context, client))])
        await withdraw(client, pushed.origin, unwanted(pushed.known, isForgotten, folders));
      unreached.delete(client.url);
    } catch (error) {
      if (!ConferError.is(error)) throw error;
      if (unreached.has(client.url)) unreached.set(client.url, error.message);
    }
  }
  const notes = [...unreached].map(
    ([url, cause]) => `a pushed copy may still be on ${url} (${cause}); the next \`confer push\` there removes it`,
  );
  return { ...result, warnings: [...result.warnings, ...notes] };
}
