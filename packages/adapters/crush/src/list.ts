import { hashText, type KnownSource, type Listing, maybeNumber, maybeText, type Source } from '@confer/adapter-kit';
import { readDatabase, selection } from '@confer/adapter-kit/sqlite';
import * as z from 'zod';
import { type Project, projectsIn } from './stamp.js';

const COLUMNS = { text: ['id', 'parent_session_id', 'title'], numbers: ['created_at', 'updated_at', 'cost'] };
/** Only the latest replies still change in place, while they stream. */
const CHANGING_MESSAGES = 4;

const sessionSchema = z.object({
  id: z.string(),
  parent_session_id: maybeText,
  title: maybeText,
  created_at: maybeNumber,
  updated_at: maybeNumber,
  cost: maybeNumber,
});

export interface CrushSource extends Source {
  cwd?: string;
  session: z.infer<typeof sessionSchema>;
}

/** One project's damaged or locked database costs only its own sessions. */
export function list(root: string): Listing<CrushSource> {
  const problems: string[] = [];
  const sources = projectsIn(root).flatMap((project) => {
    try {
      return sourcesIn(project);
    } catch (error) {
      problems.push(error instanceof Error ? error.message : String(error));
      return [];
    }
  });
  return { sources, problems };
}

export function recheck({ id, path }: KnownSource, root: string): CrushSource | undefined {
  const project = projectsIn(root).find(({ database }) => database === path);
  return project && sourcesIn(project, id)[0];
}

function sourcesIn({ database: path, cwd }: Project, only?: string): CrushSource[] {
  const query = readDatabase(path);
  const ofSession = 'FROM messages WHERE session_id = sessions.id';
  const rows = query(
    `SELECT ${selection(query, 'sessions', COLUMNS)},
       (SELECT count(*) || ':' || max(rowid) ${ofSession}) AS changes,
       (SELECT total(size) FROM (SELECT octet_length(parts) AS size ${ofSession} ORDER BY rowid DESC LIMIT ${CHANGING_MESSAGES})) AS size
     FROM sessions WHERE changes IS NOT NULL ${only ? 'AND sessions.id = ?' : ''}`,
    only ? [only] : [],
  );
  return rows.flatMap((row) => {
    const session = sessionSchema.safeParse(row).data;
    const fingerprint = String(hashText(JSON.stringify([row, cwd])));
    return session ? { id: session.id, path, fingerprint, cwd, session } : [];
  });
}
