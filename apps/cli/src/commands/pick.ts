import { existsSync } from 'node:fs';
import { suspendSelf } from '@confer/host';
import { ConferError } from '@confer/protocol';
import { defineCommand, type Invocation, usageError } from '../command.js';
import { interruptible } from '../interrupt.js';
import { openAgent } from '../open-agent.js';
import { hasPager } from '../pager.js';
import { startBackend } from '../picker/backend.js';
import { type Choice, choose } from '../picker/picker.js';
import { PickerState, type Row } from '../picker/state.js';
import { wholeReference } from '../references.js';
import { demoFlag } from '../shared-flags.js';
import { printTranscript } from '../views/transcript.js';
import { handOver } from './continue.js';

const flags = {
  all: { type: 'boolean', about: 'Start with all projects, not only this one' },
  ...demoFlag,
} as const;

type Call = Invocation<typeof flags>;

export const pick = defineCommand({
  usage: ['[words...] [--all]'],
  flags,
  maxWords: Infinity,
  checksItsInput: () => true,
  examples: ['confer', 'confer pick token bucket --all'],
  async run(call) {
    const { flags: given, words, confer, terminal } = call;
    if (!terminal.canPrompt || given.json) {
      throw usageError(
        'the picker needs a person at a terminal',
        '`vrefer --list` and `vsearch` print the same sessions',
      );
    }
    const backend = startBackend(given.demo === true);
    try {
      const state = new PickerState(backend, {
        query: words.join(' '),
        isEverywhere: Boolean(given.all || given.demo),
      });
      const { agents } = await confer.listSuccessors();
      for (let isOpen = true; isOpen; ) {
        const choice = await interruptible(terminal, (signal) => choose(state, { terminal, agents, signal }));
        isOpen = await act(call, choice).catch((error: unknown) => {
          if (!ConferError.is(error)) throw error;
          state.notice = error.message;
          return true;
        });
      }
    } finally {
      backend.stop();
    }
  },
});

/** Says whether to go back to the picker. */
async function act(call: Call, choice: Choice): Promise<boolean> {
  switch (choice.action) {
    case 'suspend':
      suspendSelf();
      return true;
    case 'read':
      await read(call, choice.row);
      // Without a pager, the picker would cover what was printed.
      return hasPager();
    case 'resume':
      await resume(call, choice.row);
      return false;
    case 'continue':
      await handOver(call, { session: wholeReference(choice.row), with: choice.agent });
      return false;
    case 'quit':
      return false;
  }
}

async function read({ confer, terminal, suggest }: Call, row: Row): Promise<void> {
  const transcript = await confer.streamSession({ session: wholeReference(row) });
  const command = (range: string): string => suggest('vrefer', row.ref, '--range', range);
  const startAt = row.around?.messageIndex ? `^.#${row.around.messageIndex}.(user|assistant)` : undefined;
  terminal.warn(transcript.warnings);
  await terminal.paged(() => printTranscript(terminal, transcript, command, false), { keepsOpen: true, startAt });
}

async function resume({ confer, terminal }: Call, row: Row): Promise<void> {
  if (row.remote) throw new ConferError('unavailable', 'it is on another machine; ^O continues it here');
  const { session, argv, warnings } = await confer.resumeCommand({ session: wholeReference(row) });
  terminal.warn(warnings);
  await openAgent(terminal, argv, session.cwd && existsSync(session.cwd) ? session.cwd : undefined);
}
