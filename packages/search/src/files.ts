import { posix } from 'node:path';
import { hashText } from '@confer/adapter-kit';
import type { Query } from './query.js';

/** The index finds a file by its last name. */
export function fileTag(path: string): string {
  return hashText(posix.basename(normalized(path))).toString(36);
}

/** Matches the messages whose tools read or changed a file, or only changed it. A relative path also matches in other directories. */
export function fileQuery(typed: string, resolved: string, onlyChanged = false): Query {
  const absolute = normalized(resolved);
  const ending = /^([/~]|\.\.|[a-z]:)/i.test(typed) ? undefined : `/${normalized(typed)}`;
  return {
    terms: [],
    excluded: [],
    tag: fileTag(absolute),
    isPlain: false,
    test({ paths, changedPaths = [], tools }, { cwd }) {
      const path = (onlyChanged ? changedPaths : paths).find((named) => {
        const whole = normalized(/^([\\/]|[a-z]:)/i.test(named) ? named : `${cwd ?? ''}/${named}`);
        return whole === absolute || (ending !== undefined && whole.endsWith(ending));
      });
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
  return posix.normalize(path.normalize().replaceAll('\\', '/'));
}
