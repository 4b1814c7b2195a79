import { maskSecrets } from '@confer/masking';
import type { Answer } from '@confer/protocol';
import { findPassages } from '@confer/search';
import { callAgent } from './call.js';
import { citationsIn } from './citations.js';
import type { AgentContext } from './context.js';
import type { Prepared } from './prepare.js';
import { fullPrompt, summarizedPrompt } from './prompts.js';
import { summarize } from './summarize.js';

const MAX_EXCERPTS = 12;
const EXCERPT_CHARACTERS = 2000;

/** Runs the stages: the summaries, in that mode, and then the answer. */
export async function answer(context: AgentContext, prepared: Prepared, signal: AbortSignal): Promise<Answer> {
  const { question, messages, blocks, answerers, summarizers } = prepared;
  const started = performance.now();
  const elapsedMs = (): number => Math.round(performance.now() - started);

  let prompt: string;
  let given: Answer['context'] = { mode: 'full', searchMatches: 0 };
  if (summarizers) {
    const summary = await summarize(context, { question, blocks, agents: summarizers, signal });
    const passages = findPassages(messages, question, MAX_EXCERPTS, EXCERPT_CHARACTERS);
    const { kind: agent, model = '', effort = '' } = summarizers.first;
    given = { mode: 'summary', agent, model, effort, elapsedMs: elapsedMs(), searchMatches: passages.length };
    prompt = summarizedPrompt(question, maskSecrets(summary), passages);
  } else {
    prompt = fullPrompt(question, blocks.join(''));
  }

  const text = await answerers.use((agent) => {
    context.onProgress?.({ stage: `Asking ${agent.kind}` });
    return callAgent(context, agent, prompt, signal);
  });
  const summarizer = { kind: answerers.first.kind, elapsedMs: elapsedMs() };
  return { answer: maskSecrets(text), summarizer, context: given, ...citationsIn(text, messages.length) };
}
