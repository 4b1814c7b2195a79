// Comparing every source with its row costs as much as listing it did. So an agent's sources are split into parts by
// the last character of their ids, each part has one stamp, and only the rows of a part whose stamp differs are read.
import { crc32 } from 'node:zlib';
import type { Adapter } from '@confer/adapter-kit';
import type { Listing, Stamps } from '@confer/store';
import { type Discovery, originalsOf, stampStores } from '../catalog/discovery.js';
import { revisionOf } from '../catalog/revision.js';
import type { Survey } from '../catalog/survey.js';

/** A change in this part may be anywhere. It is a store's own stamp, or stands for the ids that end outside ASCII. */
const ANYWHERE = '';

/** A store that has a stamp of its own is not listed for this. */
export async function stampsOf(survey: Survey, adapter: Adapter): Promise<Stamps> {
  const own = await stampStores(survey.context, adapter);
  return own === undefined ? stampSources(await survey.discover(adapter)) : { [ANYWHERE]: own };
}

/** The keys of one agent's sources that are new, changed or gone. Without `before`, all are compared. */
export async function findChanged(
  survey: Survey,
  listing: Listing,
  adapter: Adapter,
  { before, now }: { before: Stamps | undefined; now: Stamps },
): Promise<string[]> {
  const parts = Object.keys({ ...before, ...now }).filter((part) => before?.[part] !== now[part]);
  if (before && parts.length === 0) return [];
  const endings = !before || parts.includes(ANYWHERE) ? undefined : parts;
  const isCompared = (id: string): boolean => endings?.includes(partOf(id)) ?? true;

  const originals = originalsOf(await survey.discover(adapter), isCompared);
  const listed = await listing.revisions(adapter.kind, endings);
  const changed: string[] = [];
  for (const [key, original] of originals) if (listed.get(key) !== revisionOf(original)) changed.push(key);
  for (const key of listed.keys()) if (!originals.has(key)) changed.push(key);
  return changed;
}

function partOf(id: string): string {
  const last = id.charAt(id.length - 1);
  return last < '\x80' ? last : ANYWHERE;
}

function stampSources({ reader, sources }: Discovery): Stamps {
  // One checksum of each part's whole text is several times faster than one for each source.
  const texts = new Map<string, string>();
  for (const { id, fingerprint } of sources) {
    const part = partOf(id);
    texts.set(part, `${texts.get(part) ?? ''}\n${id} ${fingerprint}`);
  }
  return Object.fromEntries(
    [...texts].map(([part, text]) => [part, `${reader?.version} ${text.length} ${crc32(text)}`]),
  );
}
