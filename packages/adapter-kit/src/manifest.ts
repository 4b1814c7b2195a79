// What an adapter's entry module and its listing need. Every command loads those two, and this loads in a
// few milliseconds, as it leaves out zod. The main entry has all of it too.
export type { Source } from '@confer/protocol';
export { type Adapter, commandAndArgs, defineAdapter, type Host, type KnownSource, type Listing } from './adapter.js';
export { type FileLayout, type FileSessions, fileSessions } from './files/sessions.js';
export {
  databaseStamp,
  type FoundFile,
  fileAt,
  filesBelow,
  fingerprintOf,
  folderOr,
  walkFiles,
} from './files/walk.js';
export { lazyAnswer, lazyRead } from './lazy.js';
export { applicationFolders, configFolder, dataFolder, hostPath } from './places.js';
export { lazyRun } from './run.js';
