import { rmSync, writeFileSync } from 'node:fs';
import { delimiter } from 'node:path';
import { type Observation, parseObject, type Refusal, type RunCapability } from '@confer/adapter-kit';
import { agentEnvironment, findProgram, shorten } from '@confer/host';
import { maskSecrets } from '@confer/masking';
import { selectionSchema } from '@confer/protocol';
import { journalFolder } from '@confer/store/internal';
import type { WorkflowContext } from '../context.js';
import { directoryOf } from '../git/worktrees.js';
import { MEMBER_COMMANDS } from '../handoffs/remedies.js';
import { SESSION_ID, SESSION_PROOF } from '../state/caller.js';
import type { EntryData } from '../state/entries.js';
import { type Grant, treeFile } from '../state/grant.js';
import { newId, UUID } from '../state/ids.js';
import { transact } from '../state/streams.js';
import type { Member, Tree } from '../state/tree.js';
import type { Line } from './lines.js';
import { MASKING_MARGIN, runWatched, summarizeError } from './process.js';
import { buildPrompt, findExecutorsElsewhere } from './prompt.js';
import { shimFolder } from './shims.js';

const NATIVE_ID = /^\w[\w.-]{0,127}$/;
const REPLY_CHARACTERS = 65_536;
const ERROR_CHARACTERS = 600;
/** The MCP tools that do what a member's commands do. */
const MEMBER_TOOLS = [
  ...['list', 'search', 'read', 'self'].map((name) => `sessions_${name}`),
  ...['list', 'status', 'log', 'read_report', 'act', 'tell', 'inbox', 'activity'].map((name) => `workflow_${name}`),
];

export type TurnEnd = Omit<EntryData['turn_end'], 'sessionId'>;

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
  const command = await adapter.run.command({
    ...{ host: context.host, cwd, nativeId: resumed, newId: newId(), model, effort, promptFile },
    access: access === 'edit' && [undefined, 'executor'].includes(session.member?.role) ? 'edit' : 'read',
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
  const seen: Observation & { unparsed: string; responding?: boolean; isEndUnread?: boolean } = {
    nativeId: command.nativeId ?? resumed,
    unparsed: '',
  };

  async function onLine({ text: line, isCut }: Line): Promise<void> {
    const json = parseObject(line);
    // How a turn ended is in its last record, so one that cannot be read is never taken for success.
    if (json || isCut) seen.isEndUnread = !json && line.startsWith('{');
    if (!json) seen.unparsed = `${seen.unparsed}${line}\n`.slice(-REPLY_CHARACTERS - MASKING_MARGIN);
    const {
      nativeId = seen.nativeId,
      reply,
      more,
      error = seen.error,
      denied = seen.denied,
      isToolDenied,
    } = (json && (await adapter?.run?.observe(json))) ?? {};
    const responding = seen.responding || (!error && (reply ?? more) !== undefined);
    const isNews = nativeId !== seen.nativeId || (responding && !seen.responding && !launch.responding);
    if (denied !== seen.denied) seen.isToolDenied = isToolDenied;
    Object.assign(seen, {
      nativeId,
      error,
      denied,
      responding,
      reply: shorten((reply ?? seen.reply ?? '') + (more ?? ''), REPLY_CHARACTERS + MASKING_MARGIN),
    });
    if (isNews) await record({ nativeId, responding: responding || undefined });
  }

  writeFileSync(promptFile, input, { mode: 0o600 });
  try {
    const onError = (error: unknown): void => context.onError?.(error, `reading the output of ${kind}`);
    const running = runWatched([program, ...command.args], { cwd, env, input, signal, onLine, onError });
    const isKnown = launch.program === program && launch.nativeId === seen.nativeId;
    const [exit] = await Promise.all([
      running,
      isKnown || record({ cwd, program, env: Object.keys(own), nativeId: seen.nativeId }),
    ]);
    const refusal: Refusal | undefined = seen.denied
      ? { denied: seen.denied }
      : await savedRefusal(context, adapter.run, id);
    const denied = refusal && {
      at: summarizeError(refusal.denied, 200),
      isTool: seen.isToolDenied,
      remedy: refusal.remedy,
    };
    const unparsed = maskSecrets(seen.unparsed).slice(-REPLY_CHARACTERS);
    if (exit.signal) return { outcome: 'crashed', error: `${kind} was killed by ${exit.signal}`, denied };
    if (seen.isEndUnread) return { outcome: 'failed', error: `the last record of ${kind} is too long to read`, denied };
    if (exit.code !== 0 || seen.error) {
      return {
        outcome: 'failed',
        error:
          summarizeError(
            shorten(maskSecrets(seen.error ?? ''), ERROR_CHARACTERS) || `${unparsed}\n${exit.stderr}`,
            ERROR_CHARACTERS,
          ) || `${kind} exited with ${exit.code}`,
        denied,
      };
    }
    const reply = seen.reply ? shorten(maskSecrets(seen.reply), REPLY_CHARACTERS) : unparsed;
    return { outcome: 'done', reply: reply.trim(), denied };
  } finally {
    rmSync(promptFile, { force: true });
  }
}

async function savedRefusal(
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
