import type { Adapter, Host } from '@confer/adapter-kit';
import type { Briefing, BriefingInput, Config, ReadInput, ReadOutput, Relative, Usage } from '@confer/protocol';
import type { Directory, Progress } from '@confer/sessions';
import type { Store } from '@confer/store';

/** What workflows ask about sessions. Who answers is for `core` to say. */
export interface SessionLookup {
  /** This machine's sessions. */
  openDirectory(): Directory;
  /** Whether the user has archived it. No transcript is looked at. */
  isArchived(id: string): Promise<boolean>;
  /** Reads one of this machine's sessions. */
  read(input: ReadInput): Promise<ReadOutput>;
  /** What another agent needs to carry on from a session, masked. `cwd` is where it will work. */
  brief(input: Pick<BriefingInput, 'session' | 'cwd'>): Promise<Briefing>;
  /** What these sessions and their sub-agents used, or null where that is not known. */
  usageOf(references: readonly string[], options?: { anywhere?: boolean }): Promise<Usage | null>;
  /** A session on any machine, with a directory that holds its family. */
  findAnywhere(reference: string): Promise<{ session: Relative; directory: Directory; warnings: string[] }>;
}

/** Everything that this package knows of the world. */
export interface WorkflowContext {
  host: Host;
  cwd: string;
  /** Grants, leases and the members' commands are files in here. */
  conferHome: string;
  now(): Date;
  config: Pick<Config, 'spawn'>;
  adapters: readonly Adapter[];
  store: Pick<Store, 'journal' | 'marks'>;
  /** Loaded on demand, since a member's handoff needs none of it. */
  sessionLookup(): Promise<SessionLookup>;
  /** Set when the call is an MCP tool's. */
  via?: 'mcp';
  /** The command line that runs `confer`, for starting a supervisor and for its members. */
  launcher?: readonly string[];
  /** Stops an operation that waits for other programs. */
  signal?: AbortSignal;
  onProgress?(progress: Progress): void;
  /** Reports a failure that no caller is told of. */
  onError?(error: unknown, task: string): void;
}

export async function openDirectory(context: WorkflowContext): Promise<Directory> {
  return (await context.sessionLookup()).openDirectory();
}
