import { estimateTokens } from '@confer/host';
import { maskSecrets } from '@confer/masking';
import type { AskInput, Message, Transcript } from '@confer/protocol';
import { Lineup } from './agents.js';
import { INSIDE_ASK } from './call.js';
import type { AgentContext } from './context.js';
import { askFailed, SUMMARY_HINT } from './failure.js';
import { renderMessage } from './prompts.js';

/** In summary mode the model's context sets no limit, so memory does. */
export const MAX_SUMMARIZED_TOKENS = 16_000_000;

/** All that an ask needs, gathered without running anything. */
export interface Prepared {
  question: string;
  messages: Message[];
  /** Each message as the agents see it. */
  blocks: string[];
  tokens: number;
  answerers: Lineup;
  /** Only in summary mode. */
  summarizers: Lineup | undefined;
}

export async function prepare(
  context: AgentContext,
  input: AskInput,
  transcript: Transcript,
  warn: (warning: string) => void,
): Promise<Prepared> {
  const { maxTokens, summary } = context.config.ask;
  assertMayAsk(context);
  if (transcript.total === 0) throw askFailed('the session has no messages');
  const answerers = new Lineup(context, { only: input.with, model: input.model, effort: input.effort }, warn);
  const summarizers = summary.enabled
    ? new Lineup(context, { only: summary.agent, model: summary.model, effort: summary.effort }, warn)
    : undefined;

  const prepared: Prepared = {
    question: maskSecrets(input.question),
    messages: [],
    blocks: [],
    tokens: 0,
    answerers,
    summarizers,
  };
  for await (const message of transcript.messages) {
    const block = renderMessage(message);
    prepared.messages.push(message);
    prepared.blocks.push(block);
    prepared.tokens += estimateTokens(block);
    if (!summarizers && prepared.tokens > maxTokens)
      throw askFailed(`the transcript is longer than ask.maxTokens (${maxTokens})`, SUMMARY_HINT);
    if (prepared.tokens > MAX_SUMMARIZED_TOKENS) {
      throw askFailed(
        `the transcript is longer than ${MAX_SUMMARIZED_TOKENS} tokens`,
        'search it with vsearch --session',
      );
    }
  }
  return prepared;
}

export function assertMayAsk({ host, config }: AgentContext): void {
  if (host.env[INSIDE_ASK]) throw askFailed('an ask cannot start another ask');
  if (!config.ask.enabled) throw askFailed('asking is turned off', 'to turn it on: confer config set ask.enabled true');
}
