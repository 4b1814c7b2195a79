import { collectMessages } from '@confer/host';
import type { AskInput, AskOutput, AskPlan, AskStream } from '@confer/protocol';
import { answer } from './answer.js';
import { describeCall } from './call.js';
import { type AskContext, readTranscript } from './context.js';
import { deadline } from './deadline.js';
import { SUMMARY_HINT } from './failure.js';
import { explainFallback } from './fallback.js';
import { prepare } from './prepare.js';
import { intoPieces } from './summarize.js';

/** Confer cannot know the model's context. This is about the smallest in common use. */
const ROOMY_TOKENS = 180_000;

/** Has a short-lived agent answer a question about a session. When that cannot happen, gives the transcript and why. */
export async function askSession(context: AskContext, input: AskInput): Promise<AskOutput> {
  return collectMessages(await streamAsk(context, input));
}

/** `askSession` for sessions of any size: the messages of a fallback arrive one by one. */
export async function streamAsk(context: AskContext, input: AskInput): Promise<AskStream> {
  const { session, question, tools, thinking, details, timeout, fallback = true } = input;
  const { signal, clear } = deadline(context, timeout);

  const transcript = await readTranscript(context, { session, tools, thinking, details });
  const notes = new Set<string>();
  try {
    const prepared = await prepare(context, input, transcript, (note) => notes.add(note));
    const result = await answer(context, prepared, signal);
    if (!prepared.summarizers && prepared.tokens > ROOMY_TOKENS) {
      notes.add(
        `at about ${prepared.tokens} tokens, the transcript may be more than ${result.summarizer.kind}'s model can read; to be sure, ${SUMMARY_HINT}`,
      );
    }
    if (result.invalidCitations.length > 0) {
      notes.add(
        `the answer cites messages that the session does not have: ${result.invalidCitations.slice(0, 20).join(', ')}`,
      );
    }
    return { ...transcript, question, ...result, warnings: [...transcript.warnings, ...notes], messages: none() };
  } catch (error) {
    const askFailed = explainFallback(context, { error, notes, fallback, tool: 'sessions_ask' });
    const window = await readTranscript(context, input);
    return { ...window, question, askFailed, warnings: [...window.warnings, ...notes] };
  } finally {
    clear();
  }
}

/** What an ask would run. It runs nothing, and fails where the ask would fall back. */
export async function planAsk(context: AskContext, input: AskInput): Promise<AskPlan> {
  const { session, tools, thinking, details } = input;
  const transcript = await readTranscript(context, { session, tools, thinking, details });
  const { sessionId, total, warnings } = transcript;
  const { tokens, blocks, answerers, summarizers } = await prepare(context, input, transcript, (note) =>
    warnings.push(note),
  );
  return {
    sessionId,
    total,
    mode: summarizers ? 'summary' : 'full',
    estimatedTokens: tokens,
    answerer: await answerers.use((agent) => describeCall(context, agent)),
    summarizer: summarizers && {
      ...(await summarizers.use((agent) => describeCall(context, agent))),
      pieces: intoPieces(blocks).length,
    },
    warnings,
  };
}

async function* none(): AsyncGenerator<never> {}
