import type { Edit } from './edit.js';
import { type Files, readText } from './files.js';
import { SKILL_MARK } from './skills.js';

const USERS_OWN = { leftBecause: 'it is your own' };

export function addSkill(files: Files, path: string, content: string): Edit {
  const text = readText(path);
  if (text?.replaceAll('\r\n', '\n') === content) return undefined;
  if (text !== undefined && !text.includes(SKILL_MARK)) return USERS_OWN;
  return { action: text === undefined ? 'add' : 'update', apply: () => files.write(path, content) };
}

export function removeSkill(files: Files, path: string): Edit {
  const text = readText(path);
  if (text === undefined) return undefined;
  return text.includes(SKILL_MARK) ? { action: 'remove', apply: () => files.delete(path) } : USERS_OWN;
}
