import { rmSync, writeFileSync } from 'node:fs';
import { delimiter } from 'node:path';
import { type Observation, parseObject, type Refusal, type RunCapability } from '@confer/adapter-kit';
import { agentEnvironment, findProgram, oneLine, shorten, tail, withoutControls } from '@confer/host';
import { maskSecrets } from '@confer/masking';
import { selectionSchema } from '@confer/protocol';
import { journalFolder } from '@confer/store/internal';
import type { WorkflowContext } from '../context.js';
import { locateWorktree } from '../git/worktrees.js';
import { formatMessage } from '../handoffs/messages.js';
import { SESSION_ID, SESSION_PROOF } from '../state/caller.js';
import type { EntryData } from '../state/entries.js';
import { type Grant, treeFile } from '../state/grant.js';
import { newId, UUID } from '../state/ids.js';
import { transact } from '../state/streams.js';
import type { Member, Tree } from '../state/tree.js';
import { MASKING_MARGIN, runWatched } from './process.js';
import { COMMANDS, shimFolder } from './shims.js';

const NATIVE_ID = /^\w[\w.-]{0,127}$/;
const REPLY_CHARACTERS = 65_536;
const ERROR_CHARACTERS = 600;

export type TurnEnd = Omit<EntryData['turn_end'], 'sessionId'>;

export interface Turn {
  tree: Tree;
  session: Member;
  grant: Grant;
  proof: string;
  signal: AbortSignal;
}

/** Runs one turn of an agent. Members can write the journal, so all that it gives is checked here before use. */
export async function runTurn(
  context: WorkflowContext,
  { tree, session, grant, proof, signal }: Turn,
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

  const directoryOf = ({ workspace }: Member): string => (workspace ? locateWorktree(grant, workspace).cwd : grant.cwd);
  const cwd = directoryOf(session);
  const others = [...tree.sessions.values()].filter(
    (other) => other.member?.role === 'executor' && directoryOf(other) !== cwd,
  );
  const input = buildPrompt(
    tree,
    session,
    cwd,
    others.map((other) => `${other.name} works in ${directoryOf(other)}`),
  );
  const promptFile = treeFile(context, tree.id, `.${id}.prompt`);
  const command = await adapter.run.command({
    ...{ host: context.host, cwd, nativeId: resumed, newId: newId(), model, effort, promptFile },
    access: access === 'edit' && [undefined, 'executor'].includes(session.member?.role) ? 'edit' : 'read',
    commands: [...COMMANDS, ...grant.allow],
    journalFolder: journalFolder(context.conferHome),
    readable: [...new Set(others.map(directoryOf))],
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
  const seen: Observation & { unparsed: string; responding?: boolean } = {
    nativeId: command.nativeId ?? resumed,
    unparsed: '',
  };

  async function onLine(line: string): Promise<void> {
    const json = parseObject(line);
    if (!json) seen.unparsed = `${seen.unparsed}${line}\n`.slice(-REPLY_CHARACTERS - MASKING_MARGIN);
    const {
      nativeId = seen.nativeId,
      reply,
      more,
      error = seen.error,
      denied = seen.denied,
    } = (json && (await adapter?.run?.observe(json))) ?? {};
    const responding = seen.responding || (!error && (reply ?? more) !== undefined);
    const isNews = nativeId !== seen.nativeId || (responding && !seen.responding && !launch.responding);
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
    const denied = refusal && { at: summarizeError(refusal.denied, 200), remedy: refusal.remedy };
    const unparsed = maskSecrets(seen.unparsed).slice(-REPLY_CHARACTERS);
    if (exit.signal) return { outcome: 'crashed', error: `${kind} was killed by ${exit.signal}`, denied };
    if (exit.code !== 0 || seen.error) {
      return {
        outcome: 'failed',
        error:
          summarizeError(seen.error || `${unparsed}\n${exit.stderr}`, ERROR_CHARACTERS) ||
          `${kind} exited with ${exit.code}`,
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

/** Briefings come first, so that a turn ends with the words that its sender chose. A plain task goes as it was typed. */
function buildPrompt(tree: Tree, session: Member, cwd: string, elsewhere: string[]): string {
  const messages = tree.findMessages(session.turn);
  const briefings = new Map(
    messages.flatMap(({ briefing, origin }) => (briefing ? [[origin.runId ?? briefing, briefing] as const] : [])),
  );
  const notes = [
    ...briefings.values(),
    ...(session.member && briefings.size > 0 ? [[`You work in ${cwd}`, ...elsewhere].join('\n')] : []),
    ...(['lost', 'retry'].includes(session.lastEnd?.outcome ?? '')
      ? ['Your last turn was cut off. See what is already done before you go on.']
      : []),
  ];
  const texts = messages.map((message) =>
    message.action === 'start' && !message.origin.runId ? message.text : formatMessage(message),
  );
  return `${[...notes, ...texts].join('\n\n')}\n`;
}

export function summarizeError(text: string, length: number): string {
  return tail(oneLine(maskSecrets(withoutControls(text))), length);
}
