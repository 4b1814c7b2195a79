// A session's model calls are saved in the note beside its messages: in the index, in the kept copy and on a server.
import { distinctCalls, hashText } from '@confer/adapter-kit';
import { oneLine, shorten } from '@confer/host';
import { maskSecrets } from '@confer/masking';
import type { ModelCall, SavedCall, SavedUsage } from '@confer/protocol';
import { CALL } from './call.js';

const MAX_MODEL_LENGTH = 100;

export function toSavedUsage(given: readonly ModelCall[] = []): SavedUsage | undefined {
  if (given.length === 0) return undefined;
  const models = [...new Set(given.flatMap(({ model }) => model || []))];
  const calls = distinctCalls(given).map(
    (call): SavedCall => [
      call.id === undefined ? null : hashText(call.id),
      call.timestamp ? Math.floor(Date.parse(call.timestamp) / 1000) : null,
      call.model ? models.indexOf(call.model) : null,
      call.input ?? null,
      call.cached ?? null,
      call.cacheWrite ?? null,
      call.longCacheWrite ?? null,
      call.output ?? null,
      call.reasoning ?? null,
      call.cost ?? null,
      call.isTotal ? 1 : 0,
    ],
  );
  return maskUsage({ models, calls });
}

/** A model's name is text from a transcript like any other. */
export function maskUsage({ models, calls }: SavedUsage): SavedUsage {
  return {
    models: models.map((model) => shorten(oneLine(maskSecrets(model.toWellFormed())), MAX_MODEL_LENGTH)),
    calls,
  };
}

/**
 * How a later reading relates to an earlier one. `appended` has only what is new. `reread` is the whole source again,
 * and so is `reinterpreted`, by a reader that may give the same calls other ids.
 */
export type Succession = 'appended' | 'reread' | 'reinterpreted';

/** A call that the source no longer has was still paid for, so it stays wherever it can be told from the later ones. */
export function mergeUsage(
  earlier: SavedUsage | undefined,
  later: SavedUsage | undefined,
  succession: Succession,
): SavedUsage | undefined {
  if (!earlier || !later) return later ?? earlier;
  const laterIds = new Set(later.calls.map((call) => call[CALL.id]));
  const isOutside = outsideTimesOf(later.calls);
  const stays = (call: SavedCall): boolean => {
    const hasId = call[CALL.id] !== null;
    if (hasId && laterIds.has(call[CALL.id])) return false;
    if (succession === 'appended') return true;
    return (hasId && succession === 'reread') || isOutside(call);
  };

  const models = [...new Set([...earlier.models, ...later.models])];
  const renumbered =
    (usage: SavedUsage) =>
    (call: SavedCall): SavedCall => {
      const model = usage.models[call[CALL.model] ?? -1];
      return model === undefined ? call : (call.with(CALL.model, models.indexOf(model)) as SavedCall);
    };
  const calls = [...earlier.calls.filter(stays).map(renumbered(earlier)), ...later.calls.map(renumbered(later))];
  return { models, calls };
}

function outsideTimesOf(calls: readonly SavedCall[]): (call: SavedCall) => boolean {
  const times = calls.flatMap((call) => call[CALL.seconds] ?? []).sort((a, b) => a - b);
  const [first = -Infinity, last = Infinity] = [times[0], times.at(-1)];
  return ([, seconds]) => seconds !== null && (seconds < first || seconds > last);
}
