import type { PushedStorage } from '@confer/protocol';
import type { Context } from '@confer/sessions';

const SESSIONS_PER_PAGE = 2000;

/** What each machine has pushed to this store, the largest first. */
export async function pushedStorage({ shared: { pushed } }: Context): Promise<PushedStorage[]> {
  const machines = new Map<string, PushedStorage>();
  let afterVersion: number | undefined = 0;
  while (afterVersion !== undefined) {
    const page = await pushed.find({ afterVersion }, { limit: SESSIONS_PER_PAGE });
    for (const { owner, origin, machine, total } of page) {
      const { sessions = 0, messages = 0 } = machines.get(`${owner}/${origin}`) ?? {};
      machines.set(`${owner}/${origin}`, { owner, machine, sessions: sessions + 1, messages: messages + total });
    }
    afterVersion = page.at(-1)?.version;
  }
  return [...machines.values()].sort((a, b) => b.messages - a.messages);
}
