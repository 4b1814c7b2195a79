import { basename } from 'node:path';
import { readLines } from '../files/lines.js';
import { parseLine } from '../files/records.js';

/** Other records can precede the header, but never many. */
export const HEADER_SEARCH_RECORDS = 8;

/** The id in a `<start time>_<id>.jsonl` name, or undefined for any other name. */
export function idFromFileName(path: string): string | undefined {
  return /^\d{4}-\d\d-\d\dT[^_]*_(.+)\.jsonl(\.gz)?$/i.exec(basename(path.replaceAll('\\', '/')))?.[1];
}

/** A session file's id: from its name where that tells, which saves opening it, and else from its header. */
export async function entryTreeId(path: string): Promise<string | undefined> {
  const named = idFromFileName(path);
  if (named) return named;
  return idInHeader(path).catch(() => undefined);
}

/** Every listing comes here for each sub-agent of omp's, so it uses no schema: those are slow to load. */
async function idInHeader(path: string): Promise<string | undefined> {
  let passed = 0;
  for await (const lines of readLines(path)) {
    for (const line of lines) {
      for (const { value } of parseLine(line)) {
        if (value?.type === 'session') return typeof value.id === 'string' ? value.id : undefined;
        if (value && ++passed === HEADER_SEARCH_RECORDS) return undefined;
      }
    }
  }
  return undefined;
}
