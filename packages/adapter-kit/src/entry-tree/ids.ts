import { basename } from 'node:path';

/** The id in a `<start time>_<id>.jsonl` name, or undefined for any other name. */
export function idFromFileName(path: string): string | undefined {
  return /^\d{4}-\d\d-\d\dT[^_]*_(.+)\.jsonl(\.gz)?$/i.exec(basename(path.replaceAll('\\', '/')))?.[1];
}

/** A session file's id: from its name where that tells, which saves opening it, and else from its header. */
export async function entryTreeId(path: string): Promise<string | undefined> {
  const named = idFromFileName(path);
  if (named) return named;
  const { readEntryTreeHeader } = await import('./header.js');
  return (await readEntryTreeHeader(path).catch(() => undefined))?.header?.id;
}
