import { onTestFinished } from 'vitest';
import { serve } from '../../../apps/server/src/index.js';
import { scratchFolder } from '../../../test/scratch.js';
import { newWorld } from '../../core/test/world.js';

/** A server in this process, and machines that use it. */
export async function newTeam(env = {}) {
  const world = newWorld();
  const operator = world.open({ env });
  const server = await serve({
    port: 0,
    version: '0',
    pageFolder: scratchFolder(),
    log: () => undefined,
    connect: () => world.open({ env, now: () => new Date() }),
  });
  onTestFinished(() => server.close());
  return {
    world,
    operator,
    url: server.url,
    /** Its Confer reads and pushes with a token of this user. */
    async newMachine(machine, user, projects = undefined) {
      const own = newWorld();
      const { token } = await operator.createToken({ user, access: 'write', projects });
      const variables = { CONFER_URL: server.url, CONFER_TOKEN: token, CONFER_MACHINE: machine };
      return { ...own, token, variables, confer: own.open({ env: variables }) };
    },
  };
}
