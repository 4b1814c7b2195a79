import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createConfer } from '@confer/core';
import { onTestFinished } from 'vitest';
import { ClaudeSession } from '../../../test/claude-history.js';
import { filesBelow, scratchFolder, UNWRITABLE } from '../../../test/scratch.js';

/** A scratch home with Confer on it. */
export function newWorld() {
  const home = scratchFolder();
  const conferHome = join(home, '.local/share/confer');
  const open = (options = {}) => {
    const confer = createConfer({ home, now: () => new Date('2026-03-10T12:00:00Z'), ...options });
    onTestFinished(() => confer.close());
    return confer;
  };
  const confer = open();
  return {
    home,
    conferHome,
    open,
    confer,
    /** Confer with nowhere to store anything, so that it must read the sources. */
    scanning: open({ env: { CONFER_HOME: UNWRITABLE } }),
    session: (id, options) => new ClaudeSession(home, id, options),
    texts: async (session, using = confer) => (await using.readSession({ session })).messages.map(({ text }) => text),
    stores: (text) =>
      filesBelow(conferHome).some((path) => readFileSync(path, 'latin1').toLowerCase().includes(text.toLowerCase())),
  };
}

export const idsOf = (result) => (result.hits ?? result.sessions).map(({ sessionId }) => sessionId);
