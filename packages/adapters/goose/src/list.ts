import { existsSync } from 'node:fs';
import { hashText, type KnownSource, type Listing, maybeNumber, maybeText, type Source } from '@confer/adapter-kit';
import { readDatabase, selection } from '@confer/adapter-kit/sqlite';
import * as z from 'zod';
import { databaseIn } from './stamp.js';

const COLUMNS = {
  text: [
    'id',
    'name',
    'description',
    'session_type',
    'working_dir',
    'parent_session_id',
    'created_at',
    'updated_at',
    'archived_at',
  ],
  numbers: ['user_set_name', 'accumulated_total_tokens'],
};

const sessionSchema = z.object({
  id: z.string(),
  name: maybeText,
  description: maybeText,
  user_set_name: maybeNumber,
  session_type: maybeText,
  working_dir: maybeText,
  parent_session_id: maybeText,
  created_at: maybeText,
  updated_at: maybeText,
  archived_at: maybeText,
});

export interface GooseSource extends Source {
  session: z.infer<typeof sessionSchema>;
}

export function list(root: string): Listing<GooseSource> {
  return { sources: sourcesIn(databaseIn(root)), problems: [] };
}

export function recheck({ id }: KnownSource, root: string): GooseSource | undefined {
  return sourcesIn(databaseIn(root), id)[0];
}

function sourcesIn(path: string, only?: string): GooseSource[] {
  if (!existsSync(path)) return [];
  const query = readDatabase(path);
  // goose changes messages by writing them again under new ids.
  const rows = query(
    `SELECT ${selection(query, 'sessions', COLUMNS)},
       (SELECT count(*) || ':' || max(id) FROM messages WHERE session_id = sessions.id) AS changes
     FROM sessions WHERE changes IS NOT NULL ${only ? 'AND sessions.id = ?' : ''}`,
    only ? [only] : [],
  );
  return rows.flatMap((row) => {
    const session = sessionSchema.safeParse(row).data;
    return session ? { id: session.id, path, fingerprint: String(hashText(JSON.stringify(row))), session } : [];
  });
}
