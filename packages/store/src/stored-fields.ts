import type { StoredMessage } from './contract.js';

/** The fields of a message that are stored, without whatever else it carries. */
export function storedFields(message: StoredMessage): StoredMessage {
  const { index, role, text, timestamp, tools, paths, changedPaths, offset, flagged } = message;
  return { index, role, text, timestamp, tools, paths, changedPaths, offset, flagged };
}
