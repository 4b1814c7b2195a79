import { shorten } from '@confer/host';
import { maskSecrets } from '@confer/masking';
import type { Lineup } from './agents.js';
import { callAgent } from './call.js';
import type { AgentContext } from './context.js';
import { askFailed } from './failure.js';
import { summaryPrompt } from './prompts.js';

const PIECE_BYTES = 56 * 1024;
const SUMMARY_CHARACTERS = 6000;
const AT_ONCE = 4;
const MAX_PASSES = 8;

interface Job {
  question: string;
  /** The messages, as the agents see them. */
  blocks: string[];
  agents: Lineup;
  signal: AbortSignal;
}

/** Summarizes the blocks piece by piece, and the summaries again until they make one piece. */
export async function summarize(context: AgentContext, job: Job): Promise<string> {
  let pieces = intoPieces(job.blocks);
  for (let pass = 0; pass < MAX_PASSES; pass++) {
    const summaries = await summarizeEach(context, job, pieces);
    pieces = intoPieces(summaries.map((summary, at) => `[summary of part ${at + 1}]\n${summary}\n\n`));
    if (pieces.length === 1) return pieces.join('');
  }
  throw askFailed(`the summaries were still too long after ${MAX_PASSES} passes`);
}

/** Whole blocks where they fit. A longer one is split, and each of its parts repeats its first line. */
export function intoPieces(blocks: string[]): string[] {
  const pieces: string[] = [];
  let room = 0;
  for (const part of blocks.flatMap(splitBlock)) {
    const size = Buffer.byteLength(part);
    if (size > room) {
      pieces.push('');
      room = PIECE_BYTES;
    }
    pieces[pieces.length - 1] += part;
    room -= size;
  }
  return pieces;
}

function splitBlock(block: string): string[] {
  const bytes = Buffer.from(block);
  if (bytes.length <= PIECE_BYTES) return [block];
  const heading = `${shorten(block.split('\n', 1)[0] ?? '', 80)} (continued)\n`;
  const parts: string[] = [];
  for (let start = 0, end = 0; start < bytes.length; start = end) {
    end = start + PIECE_BYTES - Buffer.byteLength(heading);
    // Never inside a character.
    while (((bytes[end] ?? 0) & 0xc0) === 0x80) end--;
    parts.push((start > 0 ? heading : '') + bytes.toString('utf8', start, end));
  }
  return parts;
}

async function summarizeEach(context: AgentContext, job: Job, pieces: string[]): Promise<string[]> {
  const { question, agents } = job;
  const failure = new AbortController();
  const signal = AbortSignal.any([job.signal, failure.signal]);
  const queue = pieces.entries();
  const summaries: string[] = [];
  let done = 0;
  const report = (): void =>
    context.onProgress?.({ stage: `Summarizing with ${agents.first.kind}`, done, total: pieces.length });

  async function work(): Promise<void> {
    for (const [at, piece] of queue) {
      const place = `part ${at + 1} of ${pieces.length}`;
      const prompt = summaryPrompt(question, piece, place, SUMMARY_CHARACTERS);
      const summary = maskSecrets(await agents.use((agent) => callAgent(context, agent, prompt, signal)));
      if (summary.length > SUMMARY_CHARACTERS)
        agents.warn(`the summary of ${place} was cut to ${SUMMARY_CHARACTERS} characters`);
      summaries[at] = shorten(summary, SUMMARY_CHARACTERS);
      done++;
      report();
    }
  }
  report();
  // The first failure stops the others, and all have cleaned up before it is thrown.
  await Promise.all(Array.from({ length: AT_ONCE }, () => work().catch((error: unknown) => failure.abort(error))));
  signal.throwIfAborted();
  return summaries;
}
