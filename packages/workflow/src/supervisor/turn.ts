import { rmSync, writeFileSync } from 'node:fs';
import { delimiter } from 'node:path';
import type { Refusal, RunCapability } from '@confer/adapter-kit';
import { agentEnvironment, findProgram } from '@confer/host';
import { selectionSchema } from '@confer/protocol';
import { journalFolder } from '@confer/store/internal';
import type { WorkflowContext } from '../context.js';
import { directoryOf } from '../git/worktrees.js';
import { MEMBER_COMMANDS } from '../handoffs/remedies.js';
import { SESSION_ID, SESSION_PROOF } from '../state/caller.js';
import type { Denial, EntryData, TurnEnd } from '../state/entries.js';
import { type Grant, treeFile } from '../state/grant.js';
import { newId, UUID } from '../state/ids.js';
import type { Member } from '../state/member.js';
import { transact } from '../state/streams.js';
import type { Tree } from '../state/tree.js';
import type { Line } from './lines.js';
import { TurnOutput } from './output.js';
import { runWatched, summarizeError } from './process.js';
import { buildPrompt, findExecutorsElsewhere } from './prompt.js';
import { shimFolder } from './shims.js';

const NATIVE_ID = /^\w[\w.-]{0,127}$/;
const DENIAL_CHARACTERS = 200;
/** The MCP tools that do what a member's commands do. */
const MEMBER_TOOLS = [
  ...['list', 'search', 'read', 'self'].map((name) => `sessions_${name}`),
  ...['list', 'status', 'log', 'read_report', 'act', 'tell', 'inbox', 'activity'].map((name) => `workflow_${name}`),
];

export interface Turn {
  tree: Tree;
  session: Member;
  grant: Grant;
  proof: string;
  /** The files in which the branches that it builds on conflict. */
  conflicts: string[];
  signal: AbortSignal;
}

/** Runs one turn of an agent. Members can write the journal, so all that it gives is checked here before use. */
export async function runTurn(
  context: WorkflowContext,
  { tree, session, grant, proof, conflicts, signal }: Turn,
): Promise<TurnEnd> {
  const { id, kind, access, launch } = session;
  const adapter = context.adapters.find((candidate) => candidate.kind === kind);
  const program = adapter?.run && findProgram(adapter, context.host);
  if (!adapter?.run || !program) throw new Error(`${kind} is not installed, or cannot be run by Confer`);
  if (!UUID.test(id)) throw new Error('the journal holds a session id that is no UUID');
  const [model, effort] = [session.model, session.effort].map((value) =>
    value === null ? undefined : selectionSchema.parse(value),
  );
  const resumed = launch.nativeId && NATIVE_ID.test(launch.nativeId) ? launch.nativeId : undefined;

  const cwd = directoryOf(grant, tree, session.workspace);
  const elsewhere = findExecutorsElsewhere(tree, session).map(({ workspace }) => directoryOf(grant, tree, workspace));
  const input = buildPrompt(tree, session, grant, conflicts);
  const promptFile = treeFile(context, tree.id, `.${id}.prompt`);
  const mayEdit = access === 'edit' && (!session.member || session.member.role === 'executor');
  const command = await adapter.run.command({
    host: context.host,
    cwd,
    nativeId: resumed,
    newId: newId(),
    model,
    effort,
    promptFile,
    access: mayEdit ? 'edit' : 'read',
    commands: [...Object.keys(MEMBER_COMMANDS), ...grant.allow],
    tools: MEMBER_TOOLS,
    journalFolder: journalFolder(context.conferHome),
    readable: [...new Set(elsewhere)],
  });
  const inherited = agentEnvironment(context.adapters, context.host);
  const own = {
    ...command.env,
    [SESSION_ID]: id,
    [SESSION_PROOF]: proof,
    VLX_SESSION_ID: id,
    CONFER_HOME: context.conferHome,
  };
  const env = { ...inherited, ...own, PWD: cwd, PATH: [shimFolder(context), inherited.PATH].join(delimiter) };

  const record = (facts: Omit<EntryData['launch'], 'sessionId'>): Promise<unknown> =>
    transact(context, tree.id, (draft) => draft.add('launch', { sessionId: id, ...facts }));
  const output = new TurnOutput(kind, adapter.run, command.nativeId ?? resumed);

  async function onLine(line: Line): Promise<void> {
    const before = { nativeId: output.nativeId, isResponding: output.isResponding || launch.responding };
    await output.read(line);
    const { nativeId, isResponding } = output;
    const isNews = nativeId !== before.nativeId || (isResponding && !before.isResponding);
    if (isNews) await record({ nativeId, responding: isResponding || undefined });
  }

  writeFileSync(promptFile, input, { mode: 0o600 });
  try {
    const onError = (error: unknown): void => context.onError?.(error, `reading the output of ${kind}`);
    const running = runWatched([program, ...command.args], { cwd, env, input, signal, onLine, onError });
    const isKnown = launch.program === program && launch.nativeId === output.nativeId;
    const recording = isKnown ? undefined : record({ cwd, program, env: Object.keys(own), nativeId: output.nativeId });
    const [exit] = await Promise.all([running, recording]);
    return { ...output.conclude(exit), denied: await findDenial(context, id, output) };
  } finally {
    rmSync(promptFile, { force: true });
  }
}

/** Some agents print what a permission stopped, and others only save it in their transcript. */
async function findDenial(context: WorkflowContext, session: string, output: TurnOutput): Promise<Denial | undefined> {
  const { denied, isToolDenied, capability } = output;
  const refusal: Refusal | undefined = denied ? { denied } : await findSavedRefusal(context, capability, session);
  if (!refusal) return undefined;
  return { at: summarizeError(refusal.denied, DENIAL_CHARACTERS), isTool: isToolDenied, remedy: refusal.remedy };
}

async function findSavedRefusal(
  context: WorkflowContext,
  run: RunCapability,
  session: string,
): Promise<Refusal | undefined> {
  if (!run.refusalIn) return undefined;
  // A turn that failed early has saved nothing, and its own error says more.
  const sessions = await context.sessionLookup();
  const saved = await sessions.read({ session, last: 1, tools: true }).catch(() => undefined);
  return run.refusalIn(saved?.messages[0]?.details ?? []);
}
