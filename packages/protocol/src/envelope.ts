// A launched session's prompt has Confer's instructions first, and then each message under a header of two lines. The
// first of them is the one that VelaTerm's agents know.
import type { Origin } from './operations/messages.js';

const HEADER = /^\[VelaTerm message [\w-]+\]\r?\n\{.*\}\r?$/m;

export function inEnvelope(id: string, origin: Origin, text: string): string {
  return `[VelaTerm message ${id}]\n${JSON.stringify(origin)}\n\n${text}`.trimEnd();
}

/** What a prompt asks for. That is its last message where Confer has wrapped it, since notices come before that. */
export function requestIn(prompt: string): string {
  return prompt.split(HEADER).at(-1)?.trim() || prompt;
}
