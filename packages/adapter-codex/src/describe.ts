import { type Description, type Facts, firstPrompt, isoTime, lastTimestamp } from '@confer/adapter-kit';
import { formatOf } from './events.js';
import { lineageOf } from './lineage.js';
import type { CodexSource } from './list.js';
import { type Header, readHeader, textOf } from './records.js';

export async function describe(source: CodexSource): Promise<Description> {
  const { parts, header: newest } = await lineageOf(source);
  // A rewind's header does not repeat where the thread came from, so its first file is asked.
  const headers = await Promise.all(parts.map(({ path }) => readHeader(path)));
  const header = headers.find((candidate) => candidate?.id === source.id) ?? newest;

  let cwd = header?.cwd;
  let prompt: string | undefined;
  for (const { path } of parts) {
    prompt ??= await firstPrompt(path, formatOf(newest), ({ payload }) => {
      // The first generation names its directory only to the model.
      cwd ??= /^<environment_context>[\s\S]*?(?:<cwd>|Current working directory: )([^<\n]+)/.exec(
        textOf(payload.content),
      )?.[1];
    });
  }
  return {
    facts: {
      cwd,
      name: source.name,
      title: header?.agent_path?.split('/').at(-1),
      firstPrompt: prompt,
      createdAt: isoTime(header?.timestamp),
      updatedAt: await lastTimestamp(source.path),
      archived: source.archived,
      parent: header && parentOf(header),
    },
  };
}

function parentOf({ source, thread_source, parent_thread_id, forked_from_id }: Header): Facts['parent'] {
  const subagent = typeof source === 'object' ? source.subagent : undefined;
  const spawnedBy =
    parent_thread_id ?? (typeof subagent === 'object' ? subagent.thread_spawn?.parent_thread_id : undefined);
  if (spawnedBy || subagent || source === 'subagent' || thread_source === 'subagent') {
    return { id: spawnedBy ?? forked_from_id, relation: 'subagent' };
  }
  return forked_from_id ? { id: forked_from_id, relation: 'fork' } : undefined;
}
