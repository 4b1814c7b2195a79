import { ConferError } from '@confer/protocol';
import { DatabaseFile } from './file.js';
import { isDamage } from './sealed.js';

/**
 * A database that is migrated and never rebuilt. Migration N takes the format from version N to N + 1,
 * and is never edited once released. Readers must cope with every earlier version, since they cannot always write.
 */
export function durableFile(
  path: string,
  migrations: readonly string[],
  remedy = 'restore it from a backup, or move it aside',
): DatabaseFile {
  const version = migrations.length;
  return new DatabaseFile(path, {
    version,
    upgrade(database, from) {
      for (const migration of migrations.slice(from)) database.exec(migration);
    },
    check(found) {
      if (found < version) return;
      const message = `${path} has format ${found}, and this version of Confer knows formats up to ${version}`;
      throw new ConferError('version_mismatch', message, { hint: 'upgrade Confer; the file was not changed' });
    },
    unreadable(cause) {
      const hint = isDamage(cause) ? remedy : 'run `confer sync` outside any sandbox';
      return new ConferError('unavailable', `cannot read ${path}: ${cause.message}`, { hint, cause });
    },
  });
}
