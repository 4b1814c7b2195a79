import { dirname } from 'node:path';
import { removeTemporaryFolder } from '@confer/host';
import { type BriefingInput, ConferError } from '@confer/protocol';
import { defineCommand, type Invocation, usageError } from '../command.js';
import { interruptible } from '../interrupt.js';
import { sessionLine } from '../layout.js';
import { openAgent } from '../open-agent.js';
import { latestFlag, latestSession, referenceOf, wholeReference } from '../references.js';
import { demoFlag, filterOf } from '../shared-flags.js';

const MIN_TOKENS = 600;

const flags = {
  with: { type: 'string', value: 'KIND', about: 'The agent to go on in' },
  print: { type: 'boolean', about: 'Only print the briefing' },
  'max-tokens': { type: 'number', value: 'N', about: 'The most that the briefing may take (6000)' },
  summarize: { type: 'boolean', about: 'Add a summary of the whole session, which takes model calls' },
  agent: { type: 'list', value: 'KIND', about: 'With no session: the latest one of this agent' },
  ...latestFlag,
  ...demoFlag,
} as const;

export const continueCommand = defineCommand({
  usage: ['[session] --with KIND [options]', '[session] --print'],
  flags,
  maxWords: 1,
  examples: [
    'confer continue --with codex',
    'confer continue "rate limits" --with claude --summarize',
    'confer continue 2feead2c --print',
  ],
  async run(call) {
    const { flags: given, confer, terminal } = call;
    if ((given['max-tokens'] ?? MIN_TOKENS) < MIN_TOKENS)
      throw usageError(`--max-tokens must be at least ${MIN_TOKENS}`);
    const onlyPrints = given.print || given.json;
    if (!onlyPrints && !(terminal.isInteractive && process.stdin.isTTY)) {
      const hint = '--print gives the briefing, and `vspawn --from <session>` starts an agent without one';
      throw usageError('there is no terminal to open an agent on', hint);
    }
    const input = {
      session: await sourceOf(call),
      with: given.with,
      maxTokens: given['max-tokens'],
      summarize: given.summarize,
    };
    if (given.summarize) terminal.expectWait();
    if (!onlyPrints) return handOver(call, input);

    const briefing = await interruptible(terminal, (signal) => confer.briefSession(input, { signal }));
    terminal.warn(briefing.warnings);
    if (given.json) terminal.json(briefing);
    else await terminal.paged(() => terminal.write(briefing.text));
  },
});

/** Opens an agent on a session's briefing, which is removed when the agent ends. */
export async function handOver(
  { confer, terminal }: Pick<Invocation, 'confer' | 'terminal'>,
  input: BriefingInput,
): Promise<void> {
  const handover = await interruptible(terminal, (signal) => confer.prepareHandover(input, { signal }));
  const { agent, session, cwd, argv, prompt, needsPaste, file, estimatedTokens, warnings } = handover;
  try {
    terminal.warn(warnings);
    terminal.note(`opening ${agent} in ${cwd}, with a briefing on ${session.ref} of about ${estimatedTokens} tokens`);
    if (needsPaste) {
      terminal.note(`${agent} cannot open with a prompt, so paste this one:\n\n${prompt}\n`);
      if (!(await terminal.confirm(`Open ${agent} now?`))) return;
    }
    await openAgent(terminal, argv, cwd);
  } finally {
    removeTemporaryFolder(dirname(file));
  }
}

async function sourceOf(call: Invocation<typeof flags>): Promise<string> {
  const { flags: given, words, terminal } = call;
  const filter = filterOf({ agent: given.agent });
  if (given.agent && words.length > 0)
    throw usageError('--agent chooses among the latest sessions', 'the agent to go on in is --with');
  if (given.latest || words.length > 0) return referenceOf(call, filter);
  const session = await latestSession(call, { ...filter, here: !given.demo });
  if (!session) {
    const hint = 'name one, or choose one by running `confer` alone';
    throw new ConferError('not_found', 'there is no session in this project to continue', { hint });
  }
  terminal.note(`the latest session here:\n${sessionLine(session)}`);
  return wholeReference(session);
}
