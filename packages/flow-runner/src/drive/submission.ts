// Writes a run's payloads as ONDC takes them for certification: a folder for each flow, and a file for each call.
import { createHash } from 'node:crypto';
import { mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { absolutePath, reasonOf } from '@confer/host';
import { type AboutFlow, ConferError, type Flow } from '@confer/protocol';
import { buildName, buildOf } from '../catalog/load.js';
import type { FlowContext } from '../context.js';
import { loadPayload } from '../journal/payloads.js';
import { transact } from '../journal/transact.js';
import { acceptedCalls } from '../payload/parties.js';

const PAYLOAD_FILE = /^\d{2,}-[\w().-]+\.json$/;
const MAX_NAME_CHARACTERS = 120;

/** Fails before the run, and not after it, where the folder cannot be made. */
export function makePayloadsFolder(context: FlowContext, root: string, flow: Flow): string {
  const folder = join(absolutePath(context, root), fileName(buildName(buildOf(flow))), distinctName(flow.id));
  writing(folder, () => mkdirSync(folder, { recursive: true }));
  return folder;
}

/** Each accepted call, exactly as it went over the wire. An earlier run's files are removed. */
export async function writePayloads(context: FlowContext, run: AboutFlow, folder: string): Promise<void> {
  const calls = await transact(context, run.session_id, (session) => acceptedCalls(session.locate(run).attempt));
  writing(folder, () => {
    for (const name of readdirSync(folder)) if (PAYLOAD_FILE.test(name)) rmSync(join(folder, name));
  });
  const digits = Math.max(2, String(calls.length).length);
  for (const [index, { action, payloadId }] of calls.entries()) {
    const { text } = await loadPayload(context, run.session_id, payloadId);
    const name = `${String(index + 1).padStart(digits, '0')}-${fileName(action)}.json`;
    writing(folder, () => writeFileSync(join(folder, name), text));
  }
}

function fileName(text: string): string {
  return text.replace(/[^\w().-]+|^\.+|\.+$/g, '_').slice(0, MAX_NAME_CHARACTERS);
}

/** Two ids may differ only in what a file's name cannot hold. */
function distinctName(id: string): string {
  const name = fileName(id);
  return name === id ? name : `${name}-${createHash('sha256').update(id).digest('hex').slice(0, 6)}`;
}

function writing(folder: string, work: () => unknown): void {
  try {
    work();
  } catch (cause) {
    throw new ConferError('unavailable', `cannot write to ${folder}: ${reasonOf(cause)}`, { cause });
  }
}
