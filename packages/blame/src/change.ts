import { posix } from 'node:path';
import { comparable, isTelling } from './lines.js';

/** Below this share of a change's lines, a few lines in common are chance. */
export const MIN_SHARE = 0.1;

/** Lines that came into being together: in one commit, or since the last. */
export interface Change {
  /** Undefined for lines that are not committed. */
  commit?: {
    hash: string;
    subject: string;
    /** Those of the commits that were squashed into it. */
    earlierSubjects: string[];
  };
  /** When it was first committed, in epoch milliseconds. A rebase leaves this as it was. */
  authoredAt: number;
  /** Nothing that was done later can be in it. */
  committedAt: number;
  /** Its telling lines, by their comparable form. */
  lines: Map<string, Line>;
  /** How much of what was asked about it makes up, from 0 to 1. */
  share: number;
}

interface Line {
  text: string;
  /** The names of the files that it is in, without their folders, which differ from clone to clone. */
  fileNames: Set<string>;
}

export function fileNameOf(path: string): string {
  return posix.basename(path.replaceAll('\\', '/')).normalize();
}

export function addLine(lines: Change['lines'], text: string, paths: readonly string[]): void {
  if (!isTelling(text)) return;
  const line = lines.get(comparable(text)) ?? { text, fileNames: new Set() };
  for (const path of paths) line.fileNames.add(fileNameOf(path));
  lines.set(comparable(text), line);
}
