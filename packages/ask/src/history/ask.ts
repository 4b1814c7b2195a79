import { maskSecrets } from '@confer/masking';
import type { AskHistoryInput, AskHistoryOutput, AskHistoryPlan } from '@confer/protocol';
import { withSource } from '@confer/sessions';
import { Lineup } from '../agents.js';
import { callAgent, describeCall } from '../call.js';
import type { AskContext } from '../context.js';
import { deadline } from '../deadline.js';
import { askFailed } from '../failure.js';
import { explainFallback } from '../fallback.js';
import { assertMayAsk } from '../prepare.js';
import { historyPrompt } from '../prompts.js';
import { historyCitations } from './citations.js';
import { type Retrieved, retrieve } from './retrieve.js';

const DEFAULT_BUDGET = 12_000;

/**
 * Has a short-lived agent answer a question from the best passages of several sessions. When that cannot happen, it
 * gives the search's results and why.
 *
 * @example
 * const { answer, citations } = await confer.askHistory({ question: 'why did we drop the cache?', here: true });
 */
export async function askHistory(context: AskContext, input: AskHistoryInput): Promise<AskHistoryOutput> {
  const { question, fallback = true } = input;
  const { signal, clear } = deadline(context, input.timeout);
  const retrieved = await retrieveFor(context, input);
  const { found, quoted } = retrieved;
  const notes = [...retrieved.warnings];
  try {
    const started = performance.now();
    const answerers = lineupFor(context, input, retrieved, notes);
    const prompt = historyPrompt(maskSecrets(question), quoted);
    const text = await answerers.use((agent) => {
      context.onProgress?.({ stage: `Asking ${agent.kind}` });
      return callAgent(context, agent, prompt, signal);
    });
    const answer = maskSecrets(text);
    const cited = historyCitations(answer, quoted);
    if (cited.invalidCitations.length > 0) {
      notes.push(`the answer cites messages that it was not shown: ${cited.invalidCitations.slice(0, 20).join(', ')}`);
    }
    return {
      ...found,
      hits: [],
      closest: [],
      question,
      answer,
      summarizer: { kind: answerers.first.kind, elapsedMs: Math.round(performance.now() - started) },
      sources: sourcesOf(retrieved),
      ...cited,
      warnings: [...found.warnings, ...notes],
    };
  } catch (error) {
    const reason = explainFallback(context, { error, notes, fallback, tool: 'sessions_ask_history' });
    return { ...found, question, askFailed: reason, warnings: [...found.warnings, ...notes] };
  } finally {
    clear();
  }
}

/** What `askHistory` would run. It runs nothing, and fails where the ask would fall back. */
export async function planAskHistory(context: AskContext, input: AskHistoryInput): Promise<AskHistoryPlan> {
  const retrieved = await retrieveFor(context, input);
  const warnings = [...retrieved.found.warnings, ...retrieved.warnings];
  const answerer = await lineupFor(context, input, retrieved, warnings).use((agent) => describeCall(context, agent));
  return { sources: sourcesOf(retrieved), estimatedTokens: retrieved.tokens, answerer, warnings };
}

function retrieveFor(context: AskContext, input: AskHistoryInput): Promise<Retrieved> {
  const budget = Math.min(input.maxTokens ?? DEFAULT_BUDGET, context.config.ask.maxTokens);
  return withSource({ ...context, shared: context.shared ?? context.store }, (source) =>
    retrieve(source, input, budget),
  );
}

function lineupFor(context: AskContext, input: AskHistoryInput, { quoted }: Retrieved, warnings: string[]): Lineup {
  assertMayAsk(context);
  if (quoted.length === 0)
    throw askFailed('no session says anything about it', 'try other words, or widen the filters');
  const { with: only, model, effort } = input;
  return new Lineup(context, { only, model, effort }, (warning) => warnings.push(warning));
}

function sourcesOf({ quoted }: Retrieved): AskHistoryPlan['sources'] {
  return quoted.map(({ session, blocks }) => ({ ...session, messageIndexes: [...blocks.keys()] }));
}
