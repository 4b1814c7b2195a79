import type { Facts, Json, ReadEvent, Source } from '@confer/protocol';
import type { AnswerCapability } from './answer.js';
import type { Host } from './host.js';
import type { RunCapability } from './run.js';

export const CONTRACT_VERSION = 1;

export type { Host };

export interface Listing<S extends Source> {
  sources: S[];
  /** Paths that could not be looked at, each as a sentence. */
  problems: string[];
}

/** What Confer remembers of a source. */
export type KnownSource = Pick<Source, 'id' | 'path'>;

export interface Description {
  facts: Facts;
  /** Comes back with the next `describe` of this session, so that an append costs only the new bytes. */
  checkpoint?: Json;
}

export interface ReadOptions {
  /** From the last read's `checkpoint` event. Yield only what is new since, or `restart` and then everything. */
  checkpoint?: Json;
  /** When false, only text, tool calls and whether those failed are used, so other details need not be gathered. */
  details: boolean;
}

/** `S` is a source plus whatever JSON the adapter needs to find the session again. Sources are never stored. */
export interface ReadCapability<S extends Source = Source> {
  /** Raise it when the same files give other facts or events: Confer then reads them again. */
  version: number;
  /** The agent's stores on this machine, whether or not they exist. */
  roots(host: Host): string[] | Promise<string[]>;
  /**
   * The sessions in one store; of two with one id, the first counts.
   * Every command calls this, so it should cost about one `stat` for each.
   */
  list(root: string, host: Host): Promise<Listing<S>>;
  /**
   * For a store that is costly to list, such as a database: a text that costs a few `stat`s, and stays the same only
   * while `list` would give the same. Undefined where there is none, and the store must be listed.
   */
  stamp?(root: string, host: Host): Promise<string | undefined>;
  /**
   * The source that `list` would now give for a session that it gave earlier, at about the cost of that one session.
   * Undefined when the session is not there, as for another root's: only `list` can then tell what became of it.
   */
  recheck?(known: KnownSource, root: string, host: Host): Promise<S | undefined>;
  /** The facts for a list, or undefined when the source turns out to be no session. */
  describe(source: S, checkpoint?: Json): Promise<Description | undefined>;
  /** The events of the active branch, in order. */
  events(source: S, options: ReadOptions): AsyncIterable<ReadEvent>;
  /**
   * Files that between them hold all of the session's text, plain or JSON-escaped, compressed or not.
   * A search of tool output skips the session when its words are in none of them.
   */
  textFiles?(source: S): Promise<string[]>;
}

/** Where and how an agent is told of an MCP server. */
export interface McpConfig {
  file: string;
  /** JSON may have comments. */
  format: 'json' | 'toml';
  /** The top-level key that holds the servers by name. */
  section: string;
  entry: Record<string, unknown>;
}

/** The entry that most agents take. */
export function commandAndArgs([command, ...args]: string[]): Record<string, unknown> {
  return { command, args };
}

export interface StartRequest {
  /** A few sentences. It never starts with a dash. */
  prompt: string;
  /** Folders outside the working directory with files that the prompt names. */
  readable: string[];
}

export interface StartCommand {
  argv: string[];
  /** Set for an agent that cannot open with a prompt: the person has to paste it. */
  needsPaste?: boolean;
}

export interface AllowRequest {
  /** How the commands start, as in `vflow status`. */
  commands: string[];
  /** With one of these flags a command spends or shows secrets, so the agent must still ask. */
  guarded: { command: string; flag: string }[];
  /** The MCP server's name, and its tools. */
  server: string;
  tools: string[];
}

/** Texts to add to lists in a JSON file, which may have comments. */
export interface AllowRules {
  file: string;
  lists: { path: string[]; rules: string[] }[];
}

export interface IntegrateCapability {
  /** The variable in which the agent gives shell commands their session's id. */
  sessionVariable?: string;
  /** Variables that show a command to be running inside this agent. */
  markerVariables: string[];
  /** Other agents' markers that this one sets as well. */
  borrowedVariables?: string[];
  /** Set for a command that runs in the agent's sandbox, without the network. */
  sandboxVariable?: string;
  /** What a person types, in the session's directory, to reopen it. */
  resumeCommand(source: Source): string[] | Promise<string[]>;
  /** What a person types to open a new, interactive session that begins with a prompt. */
  startCommand?(request: StartRequest): StartCommand | Promise<StartCommand>;
  /** Holds the user's skills, each as `<name>/SKILL.md`. */
  skillsFolder?(host: Host): string | Promise<string>;
  /** For a server that `command` starts. */
  mcpConfig?(host: Host, command: string[]): McpConfig | Promise<McpConfig>;
  /** For an agent that would ask before each of these. */
  allowRules?(host: Host, request: AllowRequest): AllowRules | Promise<AllowRules>;
}

export interface Adapter<S extends Source = Source> {
  /** The agent's short name, in lower case: `claude`. */
  kind: string;
  contractVersion: typeof CONTRACT_VERSION;
  /** The names of the agent's executable, best first. */
  programs?: string[];
  read?: ReadCapability<S>;
  answer?: AnswerCapability;
  run?: RunCapability;
  integrate?: IntegrateCapability;
}

/** Types an adapter and stamps it with the contract version of this kit. */
export function defineAdapter<S extends Source>(adapter: Omit<Adapter<S>, 'contractVersion'>): Adapter<S> {
  return { ...adapter, contractVersion: CONTRACT_VERSION };
}
