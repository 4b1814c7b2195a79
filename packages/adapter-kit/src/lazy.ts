// Every command asks every adapter where its stores are, and most agents are not installed. So an adapter's entry
// module is only a manifest: its name, its places and its commands. The rest is imported when it is first needed.
import { statSync } from 'node:fs';
import type { ReadEvent, Source } from '@confer/protocol';
import type { Description, Host, KnownSource, Listing, ReadCapability, ReadOptions } from './adapter.js';
import type { AnswerCapability } from './answer.js';

type Loader<Module> = () => Promise<Module>;
type Eventually<T> = T | Promise<T>;

/** For each method of a reader, the module that exports a function of that name. */
export interface ReadManifest<S extends Source> extends Pick<ReadCapability, 'version' | 'roots'> {
  /** Imported only for a root that exists. Every command then loads it, so keep zod out of it. */
  list: Loader<{ list(root: string, host: Host): Eventually<Listing<S>> }>;
  stamp?: Loader<{ stamp(root: string, host: Host): Eventually<string | undefined> }>;
  recheck?: Loader<{ recheck(known: KnownSource, root: string, host: Host): Eventually<S | undefined> }>;
  describe: Loader<{
    describe(source: S, checkpoint?: Description['checkpoint']): Eventually<Description | undefined>;
  }>;
  events: Loader<{ events(source: S, options: ReadOptions): AsyncIterable<ReadEvent> | Iterable<ReadEvent> }>;
  textFiles?: Loader<{ textFiles(source: S): Eventually<string[]> }>;
}

/**
 * A reader whose code is imported part by part, and not at all where its agent has no store.
 *
 * @example
 * read: lazyRead({
 *   version: 1,
 *   roots: ({ home }) => [join(home, '.myagent')],
 *   list: () => import('./list.js'),
 *   describe: () => import('./read.js'),
 *   events: () => import('./read.js'),
 * })
 */
export function lazyRead<S extends Source>(manifest: ReadManifest<S>): ReadCapability<S> {
  const { version, roots, stamp, recheck, textFiles } = manifest;
  const reader: ReadCapability<S> = {
    version,
    roots,
    async list(root, host) {
      if (isAbsent(root)) return { sources: [], problems: [] };
      return (await manifest.list()).list(root, host);
    },
    describe: async (source, checkpoint) => (await manifest.describe()).describe(source, checkpoint),
    async *events(source, options) {
      yield* (await manifest.events()).events(source, options);
    },
  };
  if (stamp) reader.stamp = async (root, host) => (isAbsent(root) ? '' : (await stamp()).stamp(root, host));
  if (recheck) {
    reader.recheck = async (known, root, host) =>
      isAbsent(root) ? undefined : (await recheck()).recheck(known, root, host);
  }
  if (textFiles) reader.textFiles = async (source) => (await textFiles()).textFiles(source);
  return reader;
}

/** Defers loading the code that builds an answer's command until a question is asked. */
export function lazyAnswer(
  load: Loader<Pick<AnswerCapability, 'command'>>,
  rest: Omit<AnswerCapability, 'command'> = {},
): AnswerCapability {
  return { ...rest, command: async (request) => (await load()).command(request) };
}

/** A root that may not be looked at is not absent: its reader then says what is wrong. */
function isAbsent(path: string): boolean {
  try {
    return statSync(path, { throwIfNoEntry: false }) === undefined;
  } catch {
    return false;
  }
}
