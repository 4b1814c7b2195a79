// What a tool call does, as far as its name and the shape of its arguments tell. Agents have copied these from each
// other, so one reading serves them all. An adapter sets the fields itself for a tool that differs.
import { isObject } from '@confer/host';
import type { Detail, Todo } from '@confer/protocol';

const WRITING_TOOL = /edit|write|create|replace|patch|insert|delete|remove|move|rename/i;
const TODO_TEXT_FIELDS = ['content', 'step', 'text', 'title', 'description'];
const CHECKLIST_ITEM = /^\s*[-*] \[(.)\] (.+)$/gm;

type Effects = Pick<Detail, 'changedFiles' | 'isPlan' | 'todos'>;

/** `named` are the files in the call's arguments, and `patched` those in a patch that it holds. */
export function effectsOf(name: string, input: unknown, named: string[], patched: string[]): Effects {
  const fields = isObject(input) ? input : {};
  // An editor tool can also be told only to show a file.
  const writes = WRITING_TOOL.test(name) && fields.command !== 'view';
  const changedFiles = [...new Set([...(writes ? named : []), ...patched])];
  const items = todosIn(fields.todos) ?? (Array.isArray(fields.plan) ? todosIn(fields.plan) : undefined);
  return {
    ...(changedFiles.length > 0 && { changedFiles }),
    ...(typeof fields.plan === 'string' && { isPlan: true }),
    ...(items && { todos: { items, ...(fields.merge === true && { isPartial: true }) } }),
  };
}

function todosIn(list: unknown): Todo[] | undefined {
  if (typeof list === 'string') {
    return [...list.matchAll(CHECKLIST_ITEM)].map(([, mark, text]) => ({
      text,
      state: mark === ' ' ? 'open' : 'closed',
    }));
  }
  if (!Array.isArray(list)) return undefined;
  return list.filter(isObject).map((item) => ({
    id: typeof item.id === 'string' ? item.id : undefined,
    text: TODO_TEXT_FIELDS.map((field) => item[field]).find((value) => typeof value === 'string'),
    state: todoState(item.status),
  }));
}

/** From an agent's word for it, such as `in_progress`. */
export function todoState(status: unknown): Todo['state'] {
  if (typeof status !== 'string') return undefined;
  if (/^(completed|done|cancel+ed|deleted|abandoned)$/i.test(status)) return 'closed';
  return /^in.progress$/i.test(status) ? 'active' : 'open';
}
