import { withHint } from '@confer/host';
import { ConferError, type ServerReport, viewerSchema } from '@confer/protocol';
import type { Context } from '@confer/sessions';
import { Client } from './client.js';
import { hasServer } from './login/has-server.js';
import { excludedOnServer } from './push/excluded.js';
import { loadManifest } from './push/manifest.js';
import { selfOf } from './sharing.js';

/** This machine's server, who it is there, and what it shares. What cannot be found out is a problem in the report. */
export async function serverReport(context: Context): Promise<ServerReport | null> {
  if (!hasServer(context)) return null;
  const report: ServerReport = {
    url: null,
    from: context.host.env.CONFER_URL === undefined ? 'login' : 'CONFER_URL',
    viewer: null,
    machine: null,
    shared: [],
    pushed: null,
    problems: [],
  };
  try {
    const client = new Client(context, 'reading');
    report.url = client.url;
    const { machine, origin, folders } = selfOf(context, client.url);
    report.machine = machine;
    report.shared = [...folders];
    const { user, access, projects = null } = await client.call('viewer', {}, viewerSchema);
    report.viewer = { user, access, projects };
    // A token that only reads may not ask what was pushed.
    if (access === 'read') return report;
    const known = await loadManifest(client, origin);
    report.pushed = [...known.values()].filter(({ removed }) => !removed).length;
    report.problems = excludedOnServer(context, known);
  } catch (error) {
    if (!ConferError.is(error)) throw error;
    report.problems = [withHint(error)];
  }
  return report;
}
