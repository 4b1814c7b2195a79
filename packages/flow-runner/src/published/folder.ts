// A build is the `config` folder of one branch of ONDC's specifications. Its index names its flows; no other file is one.
import { existsSync, readFileSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import type { Fault } from '@confer/flow';
import { valueAt } from '@confer/host';
import type { PlacedFault } from '@confer/protocol';
import * as z from 'zod';
import { faultOf, placeFaults, readLargeYaml } from '../catalog/document.js';
import { DocumentError } from '../catalog/parse.js';
import { apiOf } from './api.js';
import { checkConfig, type Listing } from './config.js';
import type { Api, PlayableFlow } from './flow.js';

const text = z.coerce.string().nullish();
const entrySchema = z.looseObject({
  id: text,
  usecase: text,
  description: text,
  tags: z.array(z.coerce.string()).nullish(),
  config: z.looseObject({ $ref: z.string() }),
});

/** An entry of the index. */
export interface Listed extends Omit<Listing, 'api'> {
  file: string;
}

export const indexOf = (build: string): string => join(build, 'flows', 'index.yaml');
const infoOf = (build: string): string => join(build, 'index.yaml');
export const apiFileOf = (build: string): string => join(build, 'specs', 'openapi.yaml');

/** The files that every flow of a build depends on. */
export function sharedFiles(build: string): string[] {
  return [indexOf(build), infoOf(build), apiFileOf(build)];
}

/** The build whose own `index.yaml` this is. */
export function buildWithRoot(file: string): string | undefined {
  return file === infoOf(dirname(file)) && isBuild(dirname(file)) ? dirname(file) : undefined;
}

/** The build that this folder is or, for a clone, holds. */
export function buildAt(folder: string): string | undefined {
  return [folder, join(folder, 'config')].find(isBuild);
}

/** The build whose `flows` folder is this path, or lies around it. */
export function buildAround(path: string): string | undefined {
  for (let folder = path; dirname(folder) !== folder; folder = dirname(folder)) {
    if (basename(folder) === 'flows' && isBuild(dirname(folder))) return dirname(folder);
  }
  return undefined;
}

function isBuild(folder: string): boolean {
  if (!existsSync(indexOf(folder))) return false;
  if (existsSync(apiFileOf(folder))) return true;
  try {
    return readFileSync(indexOf(folder), 'latin1').includes('$ref');
  } catch {
    // Reading it as a build says what is wrong.
    return true;
  }
}

export function readApi(build: string): Api | undefined {
  return existsSync(apiFileOf(build)) ? apiOf(readLargeYaml(apiFileOf(build))) : undefined;
}

export function readIndex(build: string): { listed: Listed[]; faults: PlacedFault[] } {
  const index = indexOf(build);
  const entries = valueAt(readLargeYaml(index), ['flows']) ?? [];
  if (!Array.isArray(entries)) throw new DocumentError(index, 'must have a list under "flows"');
  const about = [infoOf(build), apiFileOf(build)].find(existsSync);
  const info = about && valueAt(readLargeYaml(about), ['info']);
  const [domain, version] = ['domain', 'version'].map((name) => text.parse(valueAt(info, [name])) ?? undefined);

  const faults: Fault[] = [];
  const listed = entries.flatMap((entry, at): Listed[] => {
    const { data, error } = entrySchema.safeParse(entry);
    for (const { path, message } of error?.issues ?? []) {
      faults.push({ severity: 'error', path: ['flows', at, ...(path as Fault['path'])], message });
    }
    if (!data) return [];
    const meta = {
      flowId: data.id ?? undefined,
      description: data.description ?? undefined,
      use_case_id: data.usecase ?? undefined,
      domain,
      version,
    };
    return [{ file: resolve(dirname(index), data.config.$ref), meta, tags: data.tags ?? [] }];
  });
  return { listed, faults: placeFaults(index, faults) };
}

export function readListed(
  { file, ...listing }: Listed,
  api: Api | undefined,
): { flow?: PlayableFlow; faults: PlacedFault[] } {
  try {
    const { flow, faults } = checkConfig(readLargeYaml(file), { ...listing, api });
    return { flow, faults: placeFaults(file, faults) };
  } catch (error) {
    return { faults: [faultOf(error)] };
  }
}
