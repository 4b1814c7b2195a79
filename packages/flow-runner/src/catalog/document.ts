import { existsSync, readFileSync, statSync } from 'node:fs';
import type { Fault } from '@confer/flow';
import { decodeText, jsonOr, MAX_NESTING, messageOf, reasonOf } from '@confer/host';
import { ConferError, type PlacedFault } from '@confer/protocol';
import { CORE_SCHEMA, load, Type, YAMLException } from 'js-yaml';
import { isNode, LineCounter, parseDocument } from 'yaml';
import { limits } from '../limits.js';

/** The default schema would turn timestamps into dates. */
const YAML_WITH_MERGES = CORE_SCHEMA.extend({
  implicit: [new Type('tag:yaml.org,2002:merge', { kind: 'scalar', resolve: (text) => text === '<<' })],
});

interface Place {
  line: number | null;
  column: number | null;
}

interface Document {
  value: unknown;
  /** Of the node at this path or, where there is none, of the nearest one around it. */
  placeOf(path: readonly (string | number)[]): Place;
}

export class DocumentError extends ConferError {
  constructor(
    readonly source: string,
    readonly fault: string,
    readonly place: Place = { line: null, column: null },
  ) {
    super('invalid_config', `${source}${place.line ? `:${place.line}:${place.column}` : ''}: ${fault}`);
  }
}

export function readDocument(file: string): Document {
  return parseText(readText(file), file);
}

/** For ONDC's files, which a program wrote. This parser is ten times as fast, and knows no places. */
export function readLargeYaml(file: string): unknown {
  const text = readText(file);
  let value: unknown;
  try {
    value = load(text, { schema: YAML_WITH_MERGES });
  } catch (error) {
    if (!(error instanceof YAMLException)) throw new DocumentError(file, messageOf(error));
    const place = error.mark && { line: error.mark.line + 1, column: error.mark.column + 1 };
    throw new DocumentError(file, `is not valid YAML: ${error.reason}`, place);
  }
  if (value === undefined) throw new DocumentError(file, 'is empty');
  if (valuesLeft(value, limits.payloadValues, MAX_NESTING) >= 0) return value;
  throw new DocumentError(
    file,
    `holds over ${limits.payloadValues} values, or is nested more than ${MAX_NESTING} levels deep`,
  );
}

/** Counts down, and stops below 0. A few aliases can stand for more values than could ever be counted. */
function valuesLeft(value: unknown, allowed: number, depthLeft: number): number {
  if (typeof value !== 'object' || value === null) return allowed - 1;
  let left = depthLeft === 0 ? -1 : allowed - 1;
  for (const inner of Object.values(value)) {
    if (left < 0) break;
    left = valuesLeft(inner, left, depthLeft - 1);
  }
  return left;
}

/** Reads the file again, and only for a fault. */
export function placeFaults(file: string, faults: readonly Fault[]): PlacedFault[] {
  if (faults.length === 0) return [];
  const { placeOf } = parseYaml(readText(file), file, false);
  return faults.map(({ severity, path, message }) => ({
    severity,
    file,
    ...placeOf(path),
    path: path.join('.'),
    message,
  }));
}

/** Any other error is thrown again. */
export function faultOf(error: unknown): PlacedFault {
  if (!(error instanceof DocumentError)) throw error;
  return { severity: 'error', file: error.source, ...error.place, path: '', message: error.fault };
}

/** Changes whenever the file does. */
export function stampOf(file: string): string {
  const stats = existsSync(file) ? statSync(file) : undefined;
  return `${stats?.ino} ${stats?.size} ${stats?.mtimeMs} ${stats?.ctimeMs}`;
}

function readText(file: string): string {
  try {
    if (statSync(file).size <= limits.documentBytes) return decodeText(readFileSync(file), 'exact');
  } catch (error) {
    throw new DocumentError(file, `cannot be read: ${reasonOf(error)}`);
  }
  throw new DocumentError(file, `is over ${limits.documentBytes / 2 ** 20} MiB`);
}

/** JSON or YAML, whatever the file is called. */
export function parseText(given: string, source: string): Document {
  const text = given.replace(/^\ufeff/, '').replace(/\r\n?/g, '\n');
  if (text.trim() === '') throw new DocumentError(source, 'is empty');
  // JSON is YAML too, but far faster on its own. Its places are worked out only for a fault.
  const json = jsonOr(text, undefined);
  let yaml = json === undefined ? parseYaml(text, source) : undefined;
  return {
    value: yaml ? yaml.value() : json,
    placeOf(path) {
      yaml ??= parseYaml(text.replaceAll('\t', ' '), source, false);
      return yaml.placeOf(path);
    },
  };
}

function parseYaml(text: string, source: string, isStrict = true): { value(): unknown } & Pick<Document, 'placeOf'> {
  const lineCounter = new LineCounter();
  const at = (offset: number): Place => {
    const { line, col } = lineCounter.linePos(offset);
    return { line, column: col };
  };
  const guarded = <T>(step: () => T): T => {
    try {
      return step();
    } catch (error) {
      throw new DocumentError(source, error instanceof RangeError ? 'is nested too deeply' : messageOf(error));
    }
  };
  if (isStrict) refusePasted(text, source);
  if (isStrict) refuseNearJson(text, source);
  const document = guarded(() =>
    parseDocument(text, { lineCounter, merge: true, prettyErrors: false, logLevel: 'silent' }),
  );
  const [fault] = document.errors;
  if (fault && isStrict)
    throw new DocumentError(source, `is not valid JSON or YAML: ${fault.message}`, at(fault.pos[0]));
  return {
    value: () => guarded(() => document.toJS({ maxAliasCount: 10_000 })),
    placeOf(path) {
      for (let length = path.length; length >= 0; length--) {
        const node = document.getIn(path.slice(0, length), true);
        if (isNode(node) && node.range) return at(node.range[0]);
      }
      return { line: null, column: null };
    },
  };
}

/** What comes along with text that is copied from a page or a chat. */
function refusePasted(text: string, source: string): void {
  const found = /^```|(?<=^[ -]{0,200}[\w-]{1,200}:|^)\u00a0/m.exec(text.slice(0, 1_000_000));
  if (!found || (found[0] !== '\u00a0' && found.index > 0)) return;
  const fault =
    found[0] === '\u00a0'
      ? 'has a no-break space; use a plain one'
      : 'is inside a Markdown fence; remove the ``` lines';
  const before = text.slice(0, found.index).split('\n');
  throw new DocumentError(source, fault, { line: before.length, column: (before.at(-1)?.length ?? 0) + 1 });
}

/** YAML would take a JSON file's comments and typographic quotes for parts of names, and say nothing. */
function refuseNearJson(text: string, source: string): void {
  const lines = /^\s*([[{]|\/[/*])/.test(text) ? text.split('\n') : [];
  for (const [index, line] of lines.entries()) {
    const found = /(?<![:\w/])\/[/*]|[“”]/.exec(
      line.replace(/"(?:[^"\\]|\\.)*"|'[^']*'/g, (quoted) => ' '.repeat(quoted.length)),
    );
    if (!found) continue;
    const fault = found[0].startsWith('/')
      ? 'JSON allows no comments'
      : 'JSON needs straight quotes, not typographic ones';
    throw new DocumentError(source, fault, { line: index + 1, column: found.index + 1 });
  }
}
