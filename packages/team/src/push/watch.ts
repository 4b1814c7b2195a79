import { count, failedWith } from '@confer/host';
import type { Context } from '@confer/sessions';
import type { Pace } from './pace.js';
import type { Pusher } from './pusher.js';

/** A server that is away is waited for. Any other failure ends the watch. */
export async function watch(context: Context, pace: Pace, pusher: Pusher): Promise<never> {
  const tell = (stage: string): void => context.onProgress?.({ stage, milestone: true });
  let told = new Set<string>();
  for (let isRepeat = false; ; isRepeat = true) {
    const started = performance.now();
    let notes: string[];
    try {
      const { pushed, withdrawn, warnings, projects } = await pusher.round(pace);
      if (!isRepeat) tell(`watching ${projects.join(', ')}`);
      if (pushed.length + withdrawn > 0)
        tell(`pushed ${count(pushed.length, 'session')}${withdrawn > 0 ? `, took back ${withdrawn}` : ''}`);
      notes = warnings;
    } catch (error) {
      if (!failedWith(error, 'unavailable')) throw error;
      notes = [`${error.message}; trying again`];
    }
    for (const note of notes) if (!told.has(note)) tell(`note: ${note}`);
    told = new Set(notes);
    await pace.wait(performance.now() - started, pusher.pushed === undefined, context.signal);
  }
}
