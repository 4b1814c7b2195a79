import { type Description, type Facts, firstPromptIn, isoTime, stoppedBy } from '@confer/adapter-kit';
import { bytesInDatabase, databaseMessages } from './database-messages.js';
import { events } from './events.js';
import { fileMessages } from './file-store.js';
import type { OpencodeSource } from './records.js';

const PLACEHOLDER_TITLE = /^(New|Child) session - \d{4}-/;

export function describe(source: OpencodeSource): Description {
  const { directory, title, parentID, time } = source.session;
  const hasTitle = title && !PLACEHOLDER_TITLE.test(title);
  return {
    facts: {
      cwd: directory ?? directoryInMessages(source),
      title: hasTitle ? title : undefined,
      firstPrompt: firstPromptIn(events(source)),
      bytes: source.folders ? undefined : bytesInDatabase(source),
      stopped: failureOf(source),
      createdAt: isoTime(time?.created),
      updatedAt: isoTime(time?.updated),
      archived: Boolean(time?.archived),
      parent: parentID ? { id: parentID, relation: 'subagent' } : undefined,
    },
  };
}

/** The oldest sessions name their directory only in their replies. */
function directoryInMessages({ folders }: OpencodeSource): string | undefined {
  for (const { data } of folders ? fileMessages(folders) : []) {
    if (data?.path?.cwd) return data.path.cwd;
  }
  return undefined;
}

function failureOf(source: OpencodeSource): Facts['stopped'] {
  const messages = source.folders ? fileMessages(source.folders) : databaseMessages(source, 1);
  const error = [...messages].at(-1)?.data?.error;
  if (!error || error.name === 'MessageAbortedError') return undefined;
  return stoppedBy(error.data?.message ?? error.message ?? error.name ?? 'the request failed');
}
