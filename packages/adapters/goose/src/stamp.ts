import { join } from 'node:path';
import { databaseStamp, folderOr } from '@confer/adapter-kit';

/** A root is the database, its folder, or goose's data folder. */
export function databaseIn(root: string): string {
  return root.endsWith('.db') ? root : join(folderOr(root, 'sessions'), 'sessions.db');
}

export function stamp(root: string): string {
  return databaseStamp(databaseIn(root));
}
