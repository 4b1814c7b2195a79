import { type Context, type LocalSource, OPERATOR, type SessionSource } from '@confer/sessions';
import { Client } from '../client.js';
import { selfOf } from '../sharing.js';
import { mergedSource } from './merged.js';
import { pushedSource } from './pushed.js';
import { remoteSource } from './remote.js';

/** This machine's sessions, and those on its server. */
export function localAndRemote(context: Context, local: LocalSource): SessionSource {
  const client = new Client(context, 'reading');
  const self = {
    ...selfOf(context, client.url),
    get user() {
      return client.user;
    },
  };
  return mergedSource(local, remoteSource(context, client), self);
}

/** This machine's sessions, and those that were pushed to it. */
export async function localAndPushed(context: Context, local: LocalSource): Promise<SessionSource> {
  return mergedSource(local, await pushedSource(context), { ...selfOf(context), caller: OPERATOR });
}
