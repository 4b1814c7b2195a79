// Allow rules are texts in the user's own lists, so nothing in the file marks them as Confer's. Each rule, list and
// object that had to be added is noted, and `--remove` takes away those and no others.
import type { AllowRequest, AllowRules } from '@confer/adapter-kit';
import { isObject, valueAt } from '@confer/host';
import type { Edit } from './edit.js';
import { type Files, readText, withoutMark } from './files.js';
import { SERVER_NAME } from './formats/format.js';
import { insertAt, json, removeAt } from './formats/json.js';

const READING_COMMANDS = ['vsearch', 'vrefer', 'vself', 'vstat', 'vflow status', 'vflow list', 'vflow log'];
const GUARDED_FLAGS = [
  { command: 'vrefer', flag: '--ask' },
  { command: 'vrefer', flag: '--no-mask' },
  { command: 'vsearch', flag: '--ask' },
];

export function allowRequest(tools: string[]): AllowRequest {
  return { commands: READING_COMMANDS, guarded: GUARDED_FLAGS, server: SERVER_NAME, tools };
}

export function addRules(files: Files, { file, lists }: AllowRules): Edit {
  const { mark, text: before } = withoutMark(readText(file) ?? '');
  let text = before.trim() === '' ? json.empty : before;
  const added: string[] = [];
  for (const { path, rules } of lists) {
    const present = valueAt(json.parse(text), path);
    const missing = rules.filter((rule) => !Array.isArray(present) || !present.includes(rule));
    if (missing.length === 0) continue;
    for (const [depth, name] of path.entries()) {
      const own = path.slice(0, depth + 1);
      if (valueAt(json.parse(text), own) !== undefined) continue;
      text = insertAt(text, path.slice(0, depth), name, depth === path.length - 1 ? [] : {});
      added.push(noteOf(file, own));
    }
    for (const rule of missing.toReversed()) {
      text = insertAt(text, path, undefined, rule);
      added.push(noteOf(file, path, rule));
    }
  }
  if (added.length === 0) return undefined;
  return {
    action: 'add',
    apply() {
      files.write(file, mark + text);
      for (const note of added) files.note(note, true);
    },
  };
}

export function removeRules(files: Files, { file }: AllowRules): Edit {
  const prefix = `${file}#`;
  // Rules come off before their list, and a list before the object that holds it.
  const notes = files.createdStartingWith(`${prefix}{`).reverse();
  if (notes.length === 0) return undefined;
  const { mark, text: before } = withoutMark(readText(file) ?? '');
  let text = before;
  for (const note of notes) {
    const { path, rule } = JSON.parse(note.slice(prefix.length)) as { path: string[]; rule?: string };
    const value = valueAt(json.parse(text), path);
    const isEmpty = (Array.isArray(value) || isObject(value)) && Object.keys(value).length === 0;
    if (rule === undefined && isEmpty) text = removeAt(text, path);
    else if (Array.isArray(value) && value.includes(rule)) text = removeAt(text, [...path, value.indexOf(rule)]);
  }
  return {
    action: 'remove',
    apply() {
      if (text === json.empty && files.hasCreated(file)) files.delete(file);
      else if (text !== before) files.write(file, mark + text);
      for (const note of notes) files.note(note, false);
    },
  };
}

function noteOf(file: string, path: string[], rule?: string): string {
  return `${file}#${JSON.stringify({ path, rule })}`;
}
