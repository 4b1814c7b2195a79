export type { Facts, Json, ModelCall, ReadEvent, Role, Source } from '@confer/protocol';
export {
  type Adapter,
  type AllowRequest,
  type AllowRules,
  CONTRACT_VERSION,
  commandAndArgs,
  type Description,
  defineAdapter,
  type Host,
  type IntegrateCapability,
  type KnownSource,
  type Listing,
  type McpConfig,
  type ReadCapability,
  type ReadOptions,
  type StartCommand,
  type StartRequest,
} from './adapter.js';
export {
  ANSWER_SYSTEM_PROMPT,
  type AnswerCapability,
  type AnswerCommand,
  type AnswerRequest,
  option,
} from './answer.js';
export { todoState } from './call-effects.js';
export {
  asDetail,
  type ContentEvent,
  firstPromptIn,
  isoTime,
  parseObject,
  placeEvents,
  plainText,
  toolCall,
} from './events.js';
export { readChunks } from './files/chunks.js';
export { type Line, MAX_LINE_BYTES, readLines } from './files/lines.js';
export { type Piece, parseLine } from './files/records.js';
export { type FileLayout, type FileSessions, fileSessions } from './files/sessions.js';
export { findLatest, firstPrompt, lastTimestamp, readRecords } from './files/skim.js';
export { readDocument, readJsonFile, readTextFile } from './files/small-file.js';
export { describeTail, stoppedBy } from './files/tail.js';
export {
  databaseStamp,
  type FoundFile,
  fileAt,
  filesBelow,
  fingerprintOf,
  folderOr,
  walkFiles,
} from './files/walk.js';
export { type FoldedMessage, type FoldOptions, foldMessages, newReport, type ReadReport } from './fold.js';
export { lazyAnswer, lazyRead, type ReadManifest } from './lazy.js';
export type { Link } from './log/branch.js';
export { hashText } from './log/compact-collections.js';
export type { LogFormat, LogPart, Place } from './log/format.js';
export { type LogEntry, logRecords } from './log/log-records.js';
export { readLog } from './log/read-log.js';
export { blocksOf, jsonText, listOf, maybe, maybeFlag, maybeNumber, maybeText } from './loose.js';
export { blockEvents, type MessageBlock, messageBlocks, outputText } from './messages/blocks.js';
export { type MessagePart, messageParts, partEvents } from './messages/parts.js';
export { applicationFolders, configFolder, dataFolder, directoryOf, hostPath } from './places.js';
export {
  lazyRun,
  type Observation,
  type Refusal,
  type RunCapability,
  type TurnCommand,
  type TurnRequest,
} from './run.js';
export { countsIn, distinctCalls, lessOf, sumOf, usageEvents } from './usage.js';
