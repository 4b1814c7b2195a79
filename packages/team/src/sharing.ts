// What this machine is called, and what the user has chosen to share with each server.
import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { decodeText, jsonOr, validate, valueAt, writePrivateJson } from '@confer/host';
import { ConferError, machineSchema, originSchema } from '@confer/protocol';
import type { Context } from '@confer/sessions';
import * as z from 'zod';
import type { Self } from './sources/machines.js';

const VERSION = 1;
const sharingSchema = z.object({
  version: z.literal(VERSION),
  origin: originSchema,
  /** By server URL. */
  projects: z.record(z.string(), z.array(z.string())),
  /** Of each place where this home has been when it pushed. */
  stamps: z.array(z.string()).optional(),
  /** By server URL, where it has left `origin` to a copy of itself: its origins there, the present one first. */
  origins: z.record(z.string(), z.array(originSchema)).optional(),
});
type Sharing = z.infer<typeof sharingSchema>;

export const sharingPath = ({ conferHome }: Context): string => join(conferHome, 'data', 'sharing.json');

export function readSharing(context: Context): Sharing {
  const path = sharingPath(context);
  if (!existsSync(path)) {
    // Derived, so that it outlives the file; saved, so that it outlives a change of the host's name.
    const origin = createHash('sha256').update(`${hostname()}\0${context.host.home}`).digest('hex').slice(0, 16);
    return { version: VERSION, origin, projects: {} };
  }
  const saved = jsonOr(decodeText(readFileSync(path)), undefined);
  if (Number(valueAt(saved, ['version'])) > VERSION) {
    throw new ConferError('version_mismatch', `${path} has a newer format`, {
      hint: 'upgrade Confer; the file was not changed',
    });
  }
  return validate(sharingSchema, saved, {
    code: 'invalid_config',
    subject: path,
    hint: 'delete it, and choose the projects again',
  });
}

export function updateSharing(context: Context, changes: Partial<Sharing>): void {
  writePrivateJson(sharingPath(context), { ...readSharing(context), ...changes });
}

export function saveProjects(context: Context, url: string, folders: string[]): void {
  updateSharing(context, { projects: { ...readSharing(context).projects, [url]: folders } });
}

/** As one server knows it or, with no URL, as all of them do. */
export function selfOf(context: Context, url?: string): Self {
  const { origin, origins, projects } = readSharing(context);
  const machine = machineName(context);
  if (url === undefined) return { machine, origin, folders: Object.values(projects).flat() };
  return { machine, origin: origins?.[url]?.[0] ?? origin, folders: projects[url] ?? [] };
}

function machineName({ host, config }: Context): string {
  const named = host.env.CONFER_MACHINE?.trim();
  if (named) return validate(machineSchema, named, { code: 'invalid_config', subject: 'CONFER_MACHINE' });
  const fromHost = hostname()
    .replace(/[^\w.-]/g, '-')
    .slice(0, 64);
  return config.machine ?? (fromHost || 'machine');
}
