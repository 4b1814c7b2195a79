import { messageOf } from '@confer/host';
import { Lineup } from '../agents.js';
import type { AgentContext } from '../context.js';
import { abortAfter } from '../deadline.js';
import { askFailed } from '../failure.js';
import { assertMayAsk } from '../prepare.js';
import { summarize } from '../summarize.js';

const TIMEOUT_SECONDS = 600;
const QUESTION =
  'What must another agent know to carry on this work: the goal, what the user ruled out, what was decided and why, what is done, what failed, and what is left?';

interface Job {
  /** The messages, as the agents see them. */
  blocks: string[];
  /** The agent that goes on. It is asked first, since the one that stopped may have hit its limit. */
  successor: string | undefined;
  warn(warning: string): void;
}

/** Undefined, with a warning, where no agent gives one: the briefing is of use without it. */
export async function freshSummary(
  context: AgentContext,
  { blocks, successor, warn }: Job,
): Promise<string | undefined> {
  const { signal, clear } = abortAfter(
    TIMEOUT_SECONDS,
    askFailed(`none came within ${TIMEOUT_SECONDS} s`),
    context.signal,
  );
  try {
    assertMayAsk(context);
    const { agent, model, effort } = context.config.ask.summary;
    const agents = new Lineup(context, { only: agent, first: successor, model, effort }, warn);
    return await summarize(context, { question: QUESTION, blocks, agents, signal });
  } catch (error) {
    context.signal?.throwIfAborted();
    warn(`the briefing has no fresh summary: ${messageOf(error)}`);
    return undefined;
  } finally {
    clear();
  }
}
