import { statSync } from 'node:fs';
import { posix, win32 } from 'node:path';
import copilot from '@confer/adapter-copilot';
import {
  type Description,
  directoryOf,
  isoTime,
  type Json,
  maybeText,
  placeEvents,
  type ReadCapability,
  type ReadEvent,
  type ReadOptions,
  readDocument,
  readJsonFile,
  stoppedBy,
  usageEvents,
} from '@confer/adapter-kit';
import * as z from 'zod';
import { replayChanges } from './changes.js';
import type { ChatSource } from './list.js';
import { type Chat, chatSchema, type Request } from './records.js';
import { replyEvents } from './replies.js';

/** The extension's events are those of the `copilot` command. */
const eventLogReader = copilot.read as ReadCapability;

const workspaceSchema = z.object({ folder: maybeText, workspace: maybeText });

export async function describe(source: ChatSource, checkpoint?: Json): Promise<Description | undefined> {
  const cwd = workspaceDirectory(source);
  if (source.form === 'events') {
    const description = await eventLogReader.describe(source, checkpoint);
    return description && { ...description, facts: { ...description.facts, cwd } };
  }
  const { chat, reports } = await readChat(source);
  // The editor saves a chat as soon as its panel opens.
  if (chat.requests.length === 0 && reports.length === 0) return undefined;
  const failure = chat.requests.at(-1)?.result?.errorDetails?.message;
  return {
    facts: {
      cwd,
      bytes: statSync(source.path).size,
      title: chat.customTitle ?? chat.computedTitle,
      stopped: failure === undefined ? undefined : stoppedBy(failure),
      firstPrompt: chat.requests[0]?.message,
      createdAt: isoTime(chat.creationDate),
      updatedAt: isoTime(chat.requests.at(-1)?.timestamp ?? chat.creationDate),
    },
  };
}

export async function* events(source: ChatSource, options: ReadOptions): AsyncGenerator<ReadEvent> {
  if (source.form === 'events') return yield* eventLogReader.events(source, options);
  // The checkpoint is from before the editor had saved this chat itself.
  if (options.checkpoint !== undefined) yield { type: 'restart' };
  const { chat, reports } = await readChat(source);
  yield* reports;
  for (const [at, request] of chat.requests.entries()) {
    if (!request) {
      yield { type: 'skipped', reason: 'corrupt' };
      continue;
    }
    const timestamp = isoTime(request.timestamp);
    // A prompt removes the undone ones before it and leaves no trace, so any prompt but the first may follow an undo.
    if (at > 0) yield { type: 'rewind', until: timestamp };
    yield* placeEvents(requestEvents(request), { timestamp, location: { path: source.path, row: request.requestId } });
  }
}

async function readChat({ path, form }: ChatSource): Promise<{ chat: Chat; reports: ReadEvent[] }> {
  if (form === 'document') return { chat: readDocument(path, chatSchema), reports: [] };
  const { chat, reports } = await replayChanges(path);
  return { chat: chatSchema.parse(Object(chat)), reports };
}

/** A window with several folders has a workspace file, which as a rule lies in or beside them. */
function workspaceDirectory({ workspaceFile }: ChatSource): string | undefined {
  const { folder, workspace } = (workspaceFile && readJsonFile(workspaceFile, workspaceSchema)) || {};
  if (folder) return directoryOf(folder);
  const file = directoryOf(workspace);
  if (!file?.endsWith('.code-workspace')) return undefined;
  // The path is in the manner of the machine that recorded it.
  return file.startsWith('/') ? posix.dirname(file) : win32.dirname(file);
}

function requestEvents(request: Request): ReadEvent[] {
  const { requestId: id, promptTokens: input, completionTokens: output, shouldBeRemovedOnSend: undone } = request;
  const model = request.modelId?.replace(/^copilot\//, '');
  const usage = usageEvents({ id, model, input, output, isTotal: true });
  if (undone && !undone.afterUndoStop) {
    const time = isoTime(request.timestamp);
    return [...usage, { type: 'rewind', from: time, until: time }];
  }
  const images = request.variableData?.variables.filter(({ kind }) => kind === 'image') ?? [];
  const error = request.result?.errorDetails?.message;
  return [
    { type: 'text', role: 'user', text: [...images.map(() => '[image]'), request.message].join('\n') },
    { type: 'settings', model },
    ...usage,
    ...replyEvents(request),
    ...(error ? [{ type: 'context', text: error } as const] : []),
  ];
}
