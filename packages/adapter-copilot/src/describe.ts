import {
  type Description,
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
import { workspaceFile } from './list.js';

const workspaceSchema = z.object({
  cwd: maybeText,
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
};

export async function describe({ path }: Source, checkpoint?: Json): Promise<Description> {
  const workspace = readWorkspace(path);
  let cwd = workspace?.cwd;
  let createdAt = workspace?.created_at;
  const prompt = await firstPrompt(path, format, ({ data, timestamp }) => {
    cwd ??= data.context?.cwd;
    createdAt ??= timestamp;
  });
  const found = await findLatest(path, LATEST, checkpoint);
  const parentId = FORKED_FROM.exec(found.latest.fork?.data.message ?? '')?.[1];
  const name = workspace?.name ?? workspace?.summary;
  return {
    facts: {
      cwd,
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
  // The failsafe schema keeps every value a string, so that a session named 1.10 is not called 1.1.
  const document = parseDocument(readTextFile(workspaceFile(eventsFile)) ?? '', { schema: 'failsafe' });
  return document.errors.length > 0 ? undefined : workspaceSchema.safeParse(document.toJS()).data;
}
