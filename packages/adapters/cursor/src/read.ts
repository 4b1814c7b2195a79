import type { Description, ReadEvent, ReadOptions } from '@confer/adapter-kit';
import { describeEditor, editorEvents } from './editor.js';
import type { CursorSource } from './source.js';
import { describeStore, storeEvents } from './store.js';
import { describeTranscript, textEvents, transcriptEvents } from './transcript.js';

export async function describe(source: CursorSource): Promise<Description> {
  if (source.form === 'editor') return { facts: describeEditor(source) };
  if (source.form === 'store') return { facts: describeStore(source) };
  return { facts: await describeTranscript(source) };
}

export async function* events(source: CursorSource, { checkpoint }: ReadOptions): AsyncGenerator<ReadEvent> {
  if (source.form === 'transcript') return yield* transcriptEvents(source, checkpoint);
  // The checkpoint is from a time when the transcript was all that there was of this session.
  if (checkpoint !== undefined) yield { type: 'restart' };
  if (source.form === 'editor') yield* editorEvents(source);
  else if (source.form === 'store') yield* storeEvents(source);
  else yield* textEvents(source);
}
