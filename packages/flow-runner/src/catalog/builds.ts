// A build is megabytes of YAML, so the outlines of its flows are kept in the cache until one of its files changes.
// A whole flow is read only to be run or described.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { makePrivateFolder, replaceFile } from '@confer/host';
import type { PlacedFault } from '@confer/protocol';
import { type FlowContext, perStore } from '../context.js';
import { type Api, type Outline, outlineOf, type PlayableFlow } from '../published/flow.js';
import { apiFileOf, type Listed, readApi, readIndex, readListed, sharedFiles } from '../published/folder.js';
import { faultOf, invalidDefinition, stampOf } from './document.js';
import type { Loaded } from './loaded.js';

/** Raise it with any change to what an outline holds, or to which faults are found. */
const CACHE_FORMAT = 1;

interface Outlines {
  format: number;
  stamps: [file: string, stamp: string][];
  flows: { listed: Listed; outline: Outline }[];
  faults: PlacedFault[];
}

const outlinesRead = perStore(() => new Map<string, Outlines>());
const apisRead = perStore(() => new Map<string, { stamp: string; api: Api | undefined }>());

export function loadBuild(context: FlowContext, build: string): Loaded {
  const { flows, faults, stamps } = outlinesOf(context, build);
  const entries = flows.map(({ listed, outline }) => ({
    flow: outline,
    file: listed.file,
    load: () => loadListed(context, build, listed),
  }));
  return { entries, faults, files: stamps.map(([file]) => file).filter((file) => !sharedFiles(build).includes(file)) };
}

export function loadApi(context: FlowContext, build: string): Api | undefined {
  const stamp = stampOf(apiFileOf(build));
  const known = apisRead(context).get(build);
  if (known?.stamp === stamp) return known.api;
  const api = readApi(build);
  apisRead(context).set(build, { stamp, api });
  return api;
}

function loadListed(context: FlowContext, build: string, listed: Listed): PlayableFlow {
  const { flow, faults } = readListed(listed, loadApi(context, build));
  if (flow) return flow;
  throw invalidDefinition(faults);
}

function outlinesOf(context: FlowContext, build: string): Outlines {
  const name = createHash('sha256').update(build).digest('hex').slice(0, 32);
  const path = join(context.conferHome, 'cache', 'flows', `${name}.json`);
  const known = outlinesRead(context).get(build);
  if (known && isCurrent(known)) return known;
  const outlines = readCache(path) ?? writeCache(path, readOutlines(context, build));
  outlinesRead(context).set(build, outlines);
  return outlines;
}

function isCurrent({ format, stamps }: Outlines): boolean {
  return format === CACHE_FORMAT && stamps.every(([file, stamp]) => stampOf(file) === stamp);
}

function readCache(path: string): Outlines | undefined {
  try {
    const outlines = JSON.parse(readFileSync(path, 'utf8')) as Outlines;
    return isCurrent(outlines) ? outlines : undefined;
  } catch {
    // A cache that is missing or damaged is made again.
    return undefined;
  }
}

function writeCache(path: string, outlines: Outlines): Outlines {
  try {
    makePrivateFolder(dirname(path));
    replaceFile(path, JSON.stringify(outlines));
  } catch {
    // With a home that cannot be written, each command reads the build anew.
  }
  return outlines;
}

/** Each stamp is taken before its file is read, so that a change meanwhile is seen the next time. */
function readOutlines(context: FlowContext, build: string): Outlines {
  const stamps = sharedFiles(build).map((file): [string, string] => [file, stampOf(file)]);
  const outlines: Outlines = { format: CACHE_FORMAT, stamps, flows: [], faults: [] };
  try {
    const index = readIndex(build);
    outlines.faults.push(...index.faults);
    if (!loadApi(context, build)) {
      const message = 'does not exist, so no payload is checked against a schema';
      outlines.faults.push({
        severity: 'warning',
        file: apiFileOf(build),
        line: null,
        column: null,
        path: '',
        message,
      });
    }
    for (const listed of index.listed) {
      stamps.push([listed.file, stampOf(listed.file)]);
      const { flow, faults } = readListed(listed, undefined);
      outlines.faults.push(...faults);
      if (flow) outlines.flows.push({ listed, outline: outlineOf(flow) });
    }
  } catch (error) {
    outlines.faults.push(faultOf(error));
  }
  return outlines;
}
