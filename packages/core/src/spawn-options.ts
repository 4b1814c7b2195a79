// Agents are started by a supervisor: another process, which is given a `CONFER_HOME` and none of the embedder's objects.
import { resolve } from 'node:path';
import type { Adapter } from '@confer/adapter-kit';
import { whyCannotSpawn } from '@confer/host';
import { ConferError, type SpawnInput } from '@confer/protocol';
import type { Store } from '@confer/store';
import { builtInAdapters } from './adapters.js';

interface OwnObjects {
  store?: Store;
  adapters?: readonly Adapter[];
}

/** Refuses a spawn that the supervisor could not carry out, before anything is recorded. */
export function assertCanSpawn({ store, adapters = [] }: OwnObjects, conferHome: string, input: SpawnInput): void {
  const refusal = whyCannotSpawn();
  if (refusal) throw new ConferError('unavailable', refusal);

  const isInHome = store?.home !== undefined && resolve(store.home) === resolve(conferHome);
  if (store && !isInHome) {
    const message = 'spawn cannot be used with the store option: its supervisor cannot open that store';
    const hint = 'leave the option out, and choose the place with env.CONFER_HOME';
    throw new ConferError('unavailable', message, { hint });
  }

  const roles = Object.values(input.workflow?.roles ?? {});
  const named = [input, ...roles].flatMap((role) => role?.agent?.trim().toLowerCase() ?? []);
  const leavesChoiceOpen = !input.agent && !input.workflow?.roles?.plan?.agent;
  const own = adapters.filter(({ run }) => run && !builtInAdapters.some((builtIn) => builtIn.run === run));
  const unknown = own.find(({ kind }) => leavesChoiceOpen || named.includes(kind));
  if (unknown) {
    const message = `spawn cannot run ${unknown.kind} from the adapters option: its supervisor cannot load it`;
    const hint = 'add its package with `confer adapter add`, or name a built-in agent';
    throw new ConferError('unavailable', message, { hint });
  }
}
