export { storedMessages } from '@confer/store/internal';
export { spanOf, wasActive, withDayAsDates } from './activity.js';
export { listCalls, listPrompts } from './contents.js';
export { type Context, type LaunchedSession, OPERATOR, type Progress, type Visitor } from './context.js';
export { maskFacts, maskMessage, needsMasking } from './conversation/kept.js';
export { mergeWithCopy } from './conversation/merge.js';
export { type Directory, directoryAround, isArchivedByUser, openDirectory } from './directory.js';
export { diagnose } from './doctor.js';
export { exportSession } from './export/export.js';
export { extraFactsOf } from './extra-facts.js';
export { familyAround } from './family.js';
export { narrowed, projectFilter, settleFilter } from './filters.js';
export { forgetSessions, restoreSession } from './forget.js';
export { type Transcripts, withTranscripts } from './local/transcripts.js';
export { archiveSession, renameSession } from './mark.js';
export {
  latestSession,
  listSessions,
  localOnly,
  readSession,
  resolveSession,
  searchSessions,
  sessionFamily,
  streamSession,
  usage,
  withSource,
} from './operations.js';
export { type Outgoing, outgoingSessions } from './outgoing.js';
export { listProjects } from './projects.js';
export {
  findNearMisses,
  findSession,
  matchIds,
  matchNames,
  rankOfMatch,
  splitReference,
  type Table,
} from './references.js';
export { remoteName, remoteOf, repositoryFolders } from './repository.js';
export { resumeCommand } from './resume.js';
export type { Conversation, LocalSource, Resolution, SessionSource } from './source.js';
export { storageReport } from './storage.js';
export { serveReads } from './sync/read-ahead.js';
export { syncSessions } from './sync/sync.js';
export { reportUsage } from './usage/report.js';
export { maskUsage, mergeUsage } from './usage/saved.js';
export { joinReports } from './usage/sums.js';
export { totalUsage } from './usage/total.js';
