import { readFileSync, statSync } from 'node:fs';
import { decodeText, jsonOr, messageOf, reasonOf } from '@confer/host';
import { ConferError } from '@confer/protocol';
import { isNode, LineCounter, parseDocument } from 'yaml';
import { limits } from '../limits.js';

export interface Place {
  line: number | null;
  column: number | null;
}

export interface Document {
  value: unknown;
  /** Of the node at this path or, where there is none, of the nearest one around it. */
  placeOf(path: readonly (string | number)[]): Place;
}

export class DocumentError extends ConferError {
  constructor(
    source: string,
    readonly fault: string,
    readonly place: Place = { line: null, column: null },
  ) {
    super('invalid_config', `${source}${place.line ? `:${place.line}:${place.column}` : ''}: ${fault}`);
  }
}

export function readDocument(file: string): Document {
  let text: string | undefined;
  try {
    if (statSync(file).size <= limits.documentBytes) text = decodeText(readFileSync(file), 'exact');
  } catch (error) {
    throw new DocumentError(file, `cannot be read: ${reasonOf(error)}`);
  }
  if (text === undefined) throw new DocumentError(file, `is over ${limits.documentBytes / 2 ** 20} MiB`);
  return parseText(text, file);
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
