import { collectMessages, messageOf } from '@confer/host';
import { type AskInput, type AskOutput, type AskPlan, type AskStream, ConferError } from '@confer/protocol';
import { answer } from './answer.js';
import { describeCall } from './call.js';
import { type AskContext, readTranscript } from './context.js';
import { askFailed, SUMMARY_HINT } from './failure.js';
import { prepare } from './prepare.js';
import { intoPieces } from './summarize.js';

const DEFAULT_TIMEOUT_SECONDS = 120;
const MORE_TIME = 'allow more with --timeout';
const MORE_TIME_OVER_MCP = 'the setting mcp.askTimeout bounds this tool; vrefer --ask takes any --timeout';
/** Confer cannot know the model's context. This is about the smallest in common use. */
const ROOMY_TOKENS = 180_000;

/** Has a short-lived agent answer a question about a session. When that cannot happen, gives the transcript and why. */
export async function askSession(context: AskContext, input: AskInput): Promise<AskOutput> {
  return collectMessages(await streamAsk(context, input));
}

/** `askSession` for sessions of any size: the messages of a fallback arrive one by one. */
export async function streamAsk(context: AskContext, input: AskInput): Promise<AskStream> {
  const { session, question, tools, thinking, details, timeout = DEFAULT_TIMEOUT_SECONDS, fallback = true } = input;
  const budget = new AbortController();
  const late = askFailed(`no answer came within ${timeout} s`, context.via === 'mcp' ? MORE_TIME_OVER_MCP : MORE_TIME);
  const timer = setTimeout(() => budget.abort(late), timeout * 1000).unref();
  const signal = AbortSignal.any(context.signal ? [budget.signal, context.signal] : [budget.signal]);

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
    context.signal?.throwIfAborted();
    const hint = sandboxHint(context) ?? (ConferError.is(error) ? error.hint : undefined);
    if (!fallback) throw askFailed([...notes, messageOf(error)].join('; '), hint);
    const window = await readTranscript(context, input);
    return {
      ...window,
      question,
      askFailed: [messageOf(error), hint].filter(Boolean).join('; '),
      warnings: [...window.warnings, ...notes],
    };
  } finally {
    clearTimeout(timer);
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

/** No agent can reach its model from a sandbox, so any other advice would be of no use. */
function sandboxHint({ adapters, host, via }: AskContext): string | undefined {
  const inside = adapters.find(({ integrate }) => integrate?.sandboxVariable && host.env[integrate.sandboxVariable]);
  if (!inside || via === 'mcp') return undefined;
  return `${inside.kind}'s sandbox has no network: use the MCP tool sessions_ask, which \`confer setup\` adds`;
}
