import type { Detail } from '@confer/protocol';
import type { Host } from './host.js';

export interface TurnRequest {
  host: Host;
  cwd: string;
  /** The session to resume. Without it, one is started. */
  nativeId?: string;
  /** A fresh UUID, for an agent that lets its caller choose a new session's id. */
  newId: string;
  model?: string;
  effort?: string;
  /** Whether it may change files in `cwd`, or only read. */
  access: 'read' | 'edit';
  /** The starts of the shell commands that it may run: Confer's own, and those that the user allowed. */
  commands: string[];
  /** The tools of the MCP server `confer` that it may call, where the user has set that server up. */
  tools?: string[];
  /** It must be able to write here, whatever its access. */
  journalFolder: string;
  /** Other members' directories, which it must be able to read. */
  readable: string[];
  /** Holds the message, which also arrives on stdin. */
  promptFile: string;
}

export interface TurnCommand {
  args: string[];
  env?: Record<string, string>;
  /** The id that a new session was told to take, for an agent that does not announce it. */
  nativeId?: string;
}

/** What one line of the agent's output tells. */
export interface Observation {
  nativeId?: string;
  /** The reply so far, in place of any earlier one. */
  reply?: string;
  /** More of the reply. */
  more?: string;
  /** The turn failed. Null takes back an earlier error, when the agent has recovered. */
  error?: string | null;
  /** A command or tool that a permission stopped. */
  denied?: string;
  /** `denied` is a tool's name, so allowing a command would not help. */
  isToolDenied?: boolean;
}

export interface Refusal {
  denied: string;
  /** What would help, where allowing the command would not. */
  remedy?: string;
}

/** Runs a working session one turn at a time, with approvals and sandboxes left on. */
export interface RunCapability {
  /** Where this agent cannot be held to a `TurnRequest`, as a clause for the user. */
  caveat?: string;
  command(request: TurnRequest): TurnCommand | Promise<TurnCommand>;
  /** Sees each JSON object that the agent prints as a line. */
  observe(line: Record<string, unknown>): Observation | undefined | Promise<Observation | undefined>;
  /** For an agent whose output does not show refusals: finds one among a turn's saved tool calls. */
  refusalIn?(details: readonly Detail[]): Refusal | undefined | Promise<Refusal | undefined>;
}

/** Defers loading a capability's code until a turn is run. */
export function lazyRun(load: () => Promise<Omit<RunCapability, 'caveat'>>, caveat?: string): RunCapability {
  return {
    caveat,
    command: async (request) => (await load()).command(request),
    observe: async (line) => (await load()).observe(line),
  };
}
