// Builds session files in the format that pi and omp share.

export const entryFile = (id) => `2026-03-01T10-00-00-000Z_${id}.jsonl`;

export const entry = (role, content, rest) => ({ type: 'message', message: { role, content, ...rest } });

/** A header and its entries, each below the one before unless it names a parent. */
export function entryTree(header, entries) {
  let previous = null;
  const linked = entries.map((fields, at) => {
    const record = { id: `e${at}`, parentId: previous, timestamp: `2026-03-01T10:00:${10 + at}.000Z`, ...fields };
    previous = record.id;
    return record;
  });
  return [{ type: 'session', version: 3, timestamp: '2026-03-01T10:00:00.000Z', ...header }, ...linked];
}
