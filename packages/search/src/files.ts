import { posix } from 'node:path';
import { hashText } from '@confer/adapter-kit';
import { folderPrefix, isCaseless, within } from '@confer/host';
import type { Query } from './query.js';

/** The index finds a file by its last name, in any letter case. */
export function fileTag(path: string): string {
  return exactTag(path.toLowerCase());
}

/** What earlier releases put in the index, and a server still holds of the sessions that were pushed to them. */
function exactTag(path: string): string {
  return hashText(posix.basename(normalized(path))).toString(36);
}

/** Matches the messages whose tools read or changed a file, or only changed it. A relative path also matches in other directories. */
export function fileQuery(typed: string, resolved: string, onlyChanged = false): Query {
  const absolute = normalized(resolved);
  const ending = /^([\\/~]|\.\.|[a-z]:)/i.test(typed) ? undefined : `/${posix.normalize(normalized(typed))}`;
  const isInside = within([absolute], false);
  function isWanted(path: string): boolean {
    const endsWith = (end: string): boolean =>
      isCaseless(path) ? path.toLowerCase().endsWith(end.toLowerCase()) : path.endsWith(end);
    const isTheFile = isInside(path) && !isInside(posix.dirname(path));
    return isTheFile || (ending !== undefined && endsWith(ending));
  }
  return {
    terms: [],
    excluded: [],
    tags: [...new Set([fileTag(absolute), exactTag(absolute)])],
    isPlain: false,
    test({ paths, changedPaths = [], tools }, { cwd }) {
      const path = (onlyChanged ? changedPaths : paths).find((named) =>
        isWanted(normalized(/^([\\/]|[a-z]:)/i.test(named) ? named : folderPrefix(cwd ?? '') + named)),
      );
      if (path === undefined) return undefined;
      return {
        whole: true,
        excerpt: () => ({ snippet: `${path} (${[...new Set(tools)].join(', ')})`, matched: [path], inTool: true }),
      };
    },
    concerns: () => false,
    limited: (_, tests) => tests(),
  };
}

function normalized(path: string): string {
  return folderPrefix(path).slice(0, -1);
}
