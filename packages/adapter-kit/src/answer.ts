import type { Host } from './host.js';

export interface AnswerRequest {
  host: Host;
  model?: string;
  effort?: string;
  /** A private folder that is deleted afterwards. The agent runs in `cwd`, an empty folder inside it. */
  folder: string;
  cwd: string;
  /** Holds the prompt, which also arrives on stdin. It is never an argument. */
  promptFile: string;
  /** The stdout of each probe that succeeded. A dry run has none. */
  probed: Record<string, string | undefined>;
}

export interface AnswerCommand {
  args: string[];
  /** Added to the user's environment. */
  env?: Record<string, string>;
  /** Written first, by absolute path inside the request's folder. */
  files?: Record<string, string>;
}

/** One answer with no tools, hooks, MCP servers or project instructions, that leaves no session behind. */
export interface AnswerCapability {
  /** Quick questions to the program, run first, whose answers the command depends on. */
  probes?: Record<string, Omit<AnswerCommand, 'files'>>;
  /** Characters that make this agent expand the word after them, as `@` does a path. They are defused in the prompt. */
  sigils?: string;
  command(request: AnswerRequest): AnswerCommand | Promise<AnswerCommand>;
  /** The answer in the program's stdout. By default, all of it. It throws for an answer that must not be used. */
  parse?(stdout: string, request: AnswerRequest): string | Promise<string>;
}

/** `[flag, value]`, or nothing when there is no value. */
export function option(flag: string, value: string | undefined): string[] {
  return value ? [flag, value] : [];
}

/** In place of an agent's own system prompt, which is about coding with tools. */
export const ANSWER_SYSTEM_PROMPT = 'You answer questions about transcripts. You have no tools.';
