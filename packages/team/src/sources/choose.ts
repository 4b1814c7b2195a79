import { type Context, type LocalSource, OPERATOR, type SessionSource } from '@confer/sessions';
import { Client } from '../client.js';
import { selfOf } from '../sharing.js';
import { MergedSource } from './merged.js';
import { pushedSource } from './pushed.js';
import { remoteSource } from './remote.js';

/** This machine's sessions, and those on its server. */
export function localAndRemote(context: Context, local: LocalSource): SessionSource {
  const client = new Client(context, 'reading');
  const self = {
    ...selfOf(context, client.url),
    // The server names the user in its first answer.
    get user() {
      return client.user;
    },
  };
  return new MergedSource(local, remoteSource(context, client), self);
}

/** This machine's sessions, and those that were pushed to it. */
export async function localAndPushed(context: Context, local: LocalSource): Promise<SessionSource> {
  return new MergedSource(local, await pushedSource(context), { ...selfOf(context), caller: OPERATOR });
}
