import {
  type Description,
  describeTail,
  findLatest,
  firstPrompt,
  isoTime,
  type Json,
  lastTimestamp,
  maybeText,
  readTextFile,
  type Source,
} from '@confer/adapter-kit';
import { parseDocument } from 'yaml';
import * as z from 'zod';
import { format } from './events.js';
import { isTimelineFile, workspaceFile } from './list.js';
import { describeTimeline } from './timeline.js';

const workspaceSchema = z.object({
  cwd: maybeText,
  branch: maybeText,
  name: maybeText,
  summary: maybeText,
  user_named: maybeText,
  created_at: maybeText,
});

// The parent's id appears only in this sentence.
const FORKED_FROM = /^Forked from [\s\S]*?\(([0-9a-f-]{36})\)(?: as |\.?$|\. )/;
const LATEST = {
  fork: {
    marker: 'Forked from ',
    schema: z.object({ type: z.literal('session.info'), data: z.object({ message: z.string().regex(FORKED_FROM) }) }),
  },
  move: {
    marker: 'context_changed"',
    schema: z.object({ type: z.literal('session.context_changed'), data: z.object({ cwd: z.string() }) }),
  },
};

const TAIL = {
  failure: {
    marker: 'session.error"',
    schema: z
      .object({ type: z.literal('session.error'), data: z.object({ message: z.string() }) })
      .transform(({ data }) => data.message),
  },
  progress: z.object({ type: z.literal('assistant.message') }),
};

export async function describe({ path }: Source, checkpoint?: Json): Promise<Description> {
  if (isTimelineFile(path)) return describeTimeline(path);
  const workspace = readWorkspace(path);
  let firstCwd: string | undefined;
  let createdAt = workspace?.created_at;
  const prompt = await firstPrompt(path, format, ({ data, timestamp }) => {
    firstCwd ??= data.context?.cwd;
    createdAt ??= timestamp;
  });
  const found = await findLatest(path, LATEST, checkpoint);
  const parentId = FORKED_FROM.exec(found.latest.fork?.data.message ?? '')?.[1];
  const name = workspace?.name ?? workspace?.summary;
  return {
    facts: {
      ...(await describeTail(path, TAIL)),
      branch: workspace?.branch,
      cwd: workspace?.cwd ?? found.latest.move?.data.cwd ?? firstCwd,
      name: workspace?.user_named === 'true' ? name : undefined,
      // An unnamed session is called after its first prompt, cut where a secret may no longer be recognised.
      title: name && prompt?.startsWith(name.replace(/(\.\.\.|…)$/, '')) ? undefined : name,
      firstPrompt: prompt,
      createdAt: isoTime(createdAt),
      updatedAt: await lastTimestamp(path),
      parent: parentId ? { id: parentId, relation: 'fork' } : undefined,
    },
    checkpoint: found.checkpoint,
  };
}

function readWorkspace(eventsFile: string): z.infer<typeof workspaceSchema> | undefined {
  const path = workspaceFile(eventsFile);
  if (!path) return undefined;
  // The failsafe schema keeps every value a string, so that a session named 1.10 is not called 1.1.
  const document = parseDocument(readTextFile(path) ?? '', { schema: 'failsafe' });
  return document.errors.length > 0 ? undefined : workspaceSchema.safeParse(document.toJS()).data;
}
