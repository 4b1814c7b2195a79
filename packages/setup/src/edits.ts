// Each function works out one change from the file as it is now, and gives nothing where none is needed.
import { existsSync } from 'node:fs';
import { isAbsolute } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { McpConfig } from '@confer/adapter-kit';
import { isObject, valueAt } from '@confer/host';
import type { SetupOutput } from '@confer/protocol';
import { type Files, readText, withoutMark } from './files.js';
import { SERVER_NAME } from './formats/format.js';
import { json } from './formats/json.js';
import { toml } from './formats/toml.js';
import { SKILL_MARK } from './skills.js';

export type Edit =
  { action: SetupOutput['changes'][number]['action']; apply(): void } | { leftBecause: string } | undefined;

/** With no content, it removes the skill. */
export function skillEdit(files: Files, path: string, content: string | undefined): Edit {
  const text = readText(path);
  if (text?.replaceAll('\r\n', '\n') === content) return undefined;
  if (text !== undefined && !text.includes(SKILL_MARK)) return { leftBecause: 'it is your own' };
  if (content === undefined) return { action: 'remove', apply: () => files.delete(path) };
  return { action: text === undefined ? 'add' : 'update', apply: () => files.write(path, content) };
}

/** The words after `mcp` in the server's entry. Undefined where it has none yet. */
export function serverFlags({ file, format: name, section }: McpConfig): string[] | undefined {
  const format = { json, toml }[name];
  const { text } = withoutMark(readText(file) ?? format.empty);
  const words = wordsIn(valueAt(format.parse(text), [section, SERVER_NAME]));
  return words.includes('mcp') ? words.slice(words.indexOf('mcp') + 1) : undefined;
}

export function serverEdit(files: Files, { file, format: name, section, entry }: McpConfig, removes: boolean): Edit {
  const format = { json, toml }[name];
  const { mark, text } = withoutMark(readText(file) ?? format.empty);
  const before = format.parse(text);
  const present = valueAt(before, [section, SERVER_NAME]);
  const words = wordsIn(present);
  if (present === undefined && removes) return undefined;
  if (present !== undefined && !(words.includes('mcp') && words.some((word) => /confer/.test(word)))) {
    return { leftBecause: `its server "${SERVER_NAME}" is another program` };
  }
  // An entry is renewed for other flags, or when its program has moved, as after an upgrade of Node.
  const hasMoved = words.slice(0, words.indexOf('mcp')).some((word) => isAbsolute(word) && !existsSync(word));
  const flagsIn = (all: string[]): string => all.slice(all.indexOf('mcp')).join(' ');
  const hasSameFlags = flagsIn(words) === flagsIn(wordsIn(entry));
  if (present !== undefined && !removes && !hasMoved && hasSameFlags) return undefined;

  const sectionKey = `${file}#${section}`;
  const cleared = present === undefined ? text : format.remove(text, section, removes && files.hasCreated(sectionKey));
  const usersOwnFields = isObject(present) && !hasMoved ? present : {};
  const wanted = removes ? undefined : { ...usersOwnFields, ...entry };
  const edited = wanted ? format.add(cleared, section, wanted) : cleared;
  assertOnlyChange(() => format.parse(edited), before, section, wanted);
  return {
    action: !wanted ? 'remove' : present === undefined ? 'add' : 'update',
    apply() {
      if (wanted && valueAt(before, [section]) === undefined) files.note(sectionKey, true);
      if (edited === format.empty && files.hasCreated(file)) files.delete(file);
      else files.write(file, mark + edited);
      if (!wanted) files.note(sectionKey, false);
    },
  };
}

/** The program and its arguments, however an agent splits them. */
function wordsIn(entry: unknown): string[] {
  return [valueAt(entry, ['command']), valueAt(entry, ['args'])].flat().filter((word) => typeof word === 'string');
}

function assertOnlyChange(parseEdited: () => unknown, before: unknown, section: string, wanted: unknown): void {
  const rest = (config: unknown): unknown => {
    const { [section]: servers = {}, ...others } = isObject(config) ? config : {};
    return [others, Object.entries(servers ?? {}).filter(([name]) => name !== SERVER_NAME)];
  };
  try {
    const after = parseEdited();
    if (isDeepStrictEqual([rest(after), valueAt(after, [section, SERVER_NAME])], [rest(before), wanted])) return;
  } catch {
    // Said below.
  }
  throw new Error(
    `its ${section} is written in a way that cannot be edited safely; change the server "${SERVER_NAME}" by hand`,
  );
}
