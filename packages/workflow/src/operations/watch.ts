// What the members are doing, from their own transcripts. Each call gives what has happened since its cursor.
import { oneLine, shorten } from '@confer/host';
import type { WatchInput, WatchOutput } from '@confer/protocol';
import { callsOf } from '@confer/protocol/internal';
import type { WorkflowContext } from '../context.js';
import { identify } from '../state/caller.js';
import { isSupervised } from '../state/lease.js';
import type { Member } from '../state/member.js';
import type { Tree } from '../state/tree.js';
import { describeHandoff, listHandoffs } from '../views/log.js';
import { findWork, requireParty, type Work } from '../views/work.js';

const LINE_CHARACTERS = 200;

type WatchEvent = WatchOutput['events'][number];
type Position = WatchOutput['cursor']['sessions'][string];

export async function watchWork(context: WorkflowContext, input: WatchInput): Promise<WatchOutput> {
  const caller = await identify(context, input.as);
  const work = await findWork(context, caller, input.workflow);
  requireParty(work, caller);
  const { id, tree, run } = work;
  const { cursor } = input;
  const handoffs = run ? listHandoffs(tree, run) : [];
  const news = handoffs
    .slice(cursor?.handoffs)
    .map((handoff): WatchEvent => ({ who: handoff.role, type: 'handoff', text: describeHandoff(handoff) }));

  const sessions = { ...cursor?.sessions };
  const [before, after]: [WatchEvent[], WatchEvent[]] = [[], []];
  for (const session of membersOf(work)) {
    // At the start, only turns that are under way are shown.
    if (!cursor && !session.running)
      sessions[session.id] = { turn: session.turns, message: -1, calls: 0, characters: 0 };
    const known = sessions[session.id];
    if (!session.running && (known?.turn ?? 0) === session.turns) continue;
    const { events, position } = await readNews(context, tree, session, known);
    sessions[session.id] = position;
    // A handoff follows from what its sender did, and leads to what the others do.
    const isSender = cursor && handoffs.slice(cursor.handoffs).some(({ sessionId }) => sessionId === session.id);
    (isSender ? before : after).push(...events);
  }
  return {
    id,
    isWorkflow: run !== undefined,
    events: [...before, ...news, ...after],
    cursor: { handoffs: handoffs.length, sessions },
    isIdle: !tree.isBusy || !(await isSupervised(context, tree)),
  };
}

function membersOf({ tree, run, session }: Work): Member[] {
  const runIds = new Set(run ? tree.withTasks(run).map(({ id }) => id) : []);
  const ids = new Set(run?.task ? [] : [session?.id]);
  for (const { id, parentId, member, replaces } of tree.sessions.values()) {
    if (runIds.has(member?.runId ?? '') || ids.has(parentId) || (replaces && ids.has(replaces))) ids.add(id);
  }
  return [...tree.sessions.values()].filter(({ id }) => ids.has(id));
}

async function readNews(
  context: WorkflowContext,
  tree: Tree,
  session: Member,
  known: Position = { turn: 0, message: -1, calls: 0, characters: 0 },
): Promise<{ events: WatchEvent[]; position: Position }> {
  // `turn` counts the turns that have been read to their end.
  const position = { ...known, turn: session.running ? session.turns - 1 : session.turns };
  const window = known.message < 0 ? { last: 1 } : { start: known.message };
  // An agent that has only just started has saved nothing yet.
  const saved = await (await context.sessionLookup())
    .read({ session: session.id, tools: true, ...window })
    .catch(() => undefined);
  const who = labelOf(tree, session);
  const events: WatchEvent[] = [];
  const add = (type: WatchEvent['type'], text: string): void => {
    if (text.trim()) events.push({ who, type, text: shorten(oneLine(text), LINE_CHARACTERS) });
  };
  for (const { index, role, text, details = [] } of saved?.messages ?? []) {
    if (index !== position.message) Object.assign(position, { message: index, calls: 0, characters: 0 });
    if (role !== 'assistant') continue;
    const calls = details.filter(({ type }) => type === 'tool_call');
    const described = callsOf({ details });
    for (let at = position.calls; at < calls.length; at++) {
      const offset = Math.max(position.characters, calls[at]?.textOffset ?? 0);
      add('said', text.slice(position.characters, offset));
      add('tool', `${described[at]?.name} ${described[at]?.subject}`);
      position.characters = offset;
    }
    add('said', text.slice(position.characters));
    Object.assign(position, { calls: calls.length, characters: text.length });
  }
  return { events, position };
}

function labelOf(tree: Tree, { member, name, kind }: Member): string {
  const task = member?.role === 'executor' ? tree.runs.get(member.runId)?.task?.name : undefined;
  return `${task ?? member?.role ?? shorten(name, 24)} (${kind})`;
}
