// Confer's entry among an agent's MCP servers.
import { existsSync } from 'node:fs';
import { isAbsolute } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { McpConfig } from '@confer/adapter-kit';
import { attempt, isObject, type JsonObject, valueAt } from '@confer/host';
import type { Edit } from './edit.js';
import { type Files, readText, withoutMark } from './files.js';
import { type ConfigFormat, SERVER_NAME } from './formats/format.js';
import { json } from './formats/json.js';
import { toml } from './formats/toml.js';

const FORMATS = { json, toml };

/** An agent's config file as it is now. */
interface Saved {
  format: ConfigFormat;
  mark: string;
  text: string;
  parsed: unknown;
  /** The entry that has Confer's name. */
  present: unknown;
}

/** The flags of the server that is there. Undefined where there is none. */
export function serverFlags(config: McpConfig): string[] | undefined {
  return commandIn(readSaved(config).present)?.flags;
}

/** An entry that is there is renewed for other flags, or when its program has moved, as after an upgrade of Node. */
export function addServer(files: Files, config: McpConfig): Edit {
  const { file, section, entry } = config;
  const saved = readSaved(config);
  const { format, text, present } = saved;
  const isNew = present === undefined;
  if (!isNew && !isConfers(present)) return leftToOtherProgram();
  if (!isNew && isCurrent(present, entry)) return undefined;

  const usersOwnFields = isObject(present) ? present : {};
  const wanted = { ...usersOwnFields, ...entry };
  const edited = format.add(isNew ? text : format.remove(text, section, false), section, wanted);
  assertOnlyChange(saved, edited, section, wanted);
  return {
    action: isNew ? 'add' : 'update',
    apply() {
      if (valueAt(saved.parsed, [section]) === undefined) files.note(sectionNote(config), true);
      files.write(file, saved.mark + edited);
    },
  };
}

export function removeServer(files: Files, config: McpConfig): Edit {
  const { file, section } = config;
  const saved = readSaved(config);
  const { format, text, present } = saved;
  if (present === undefined) return undefined;
  if (!isConfers(present)) return leftToOtherProgram();

  const edited = format.remove(text, section, files.hasCreated(sectionNote(config)));
  assertOnlyChange(saved, edited, section, undefined);
  return {
    action: 'remove',
    apply() {
      if (edited === format.empty && files.hasCreated(file)) files.delete(file);
      else files.write(file, saved.mark + edited);
      files.note(sectionNote(config), false);
    },
  };
}

function readSaved({ file, format: name, section }: McpConfig): Saved {
  const format = FORMATS[name];
  const { mark, text } = withoutMark(readText(file) ?? format.empty);
  const parsed = format.parse(text);
  return { format, mark, text, parsed, present: valueAt(parsed, [section, SERVER_NAME]) };
}

function sectionNote({ file, section }: McpConfig): string {
  return `${file}#${section}`;
}

/** An entry's words before and after `mcp`, however an agent splits them. Undefined where it has no such word. */
function commandIn(entry: unknown): { program: string[]; flags: string[] } | undefined {
  const words = [valueAt(entry, ['command']), valueAt(entry, ['args'])]
    .flat()
    .filter((word) => typeof word === 'string');
  const at = words.indexOf('mcp');
  return at < 0 ? undefined : { program: words.slice(0, at), flags: words.slice(at + 1) };
}

function isConfers(entry: unknown): boolean {
  return commandIn(entry)?.program.some((word) => word.includes('confer')) ?? false;
}

function isCurrent(present: unknown, wanted: JsonObject): boolean {
  const { program = [], flags } = commandIn(present) ?? {};
  const hasMoved = program.some((word) => isAbsolute(word) && !existsSync(word));
  return !hasMoved && isDeepStrictEqual(flags, commandIn(wanted)?.flags);
}

function leftToOtherProgram(): Edit {
  return { leftBecause: `its server "${SERVER_NAME}" is another program` };
}

/** The formats edit text, so the result is parsed again: it must hold the wanted entry, and all else as it was. */
function assertOnlyChange({ format, parsed }: Saved, edited: string, section: string, wanted: unknown): void {
  const after = attempt(() => format.parse(edited));
  const isSound =
    after !== undefined &&
    isDeepStrictEqual(valueAt(after, [section, SERVER_NAME]), wanted) &&
    isDeepStrictEqual(withoutServer(after, section), withoutServer(parsed, section));
  if (isSound) return;
  throw new Error(
    `its ${section} is written in a way that cannot be edited safely; change the server "${SERVER_NAME}" by hand`,
  );
}

function withoutServer(config: unknown, section: string): unknown {
  const { [section]: servers, ...settings } = isObject(config) ? config : {};
  return { settings, servers: Object.entries(servers ?? {}).filter(([name]) => name !== SERVER_NAME) };
}
