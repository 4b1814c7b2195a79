// Parses JSON or YAML that a person wrote, and knows the line and column of each value in it.
import { jsonOr, messageOf } from '@confer/host';
import { ConferError } from '@confer/protocol';
import { isNode, LineCounter, parseDocument, type Document as YamlDocument } from 'yaml';
import type { Path } from '../payload/paths.js';

const MAX_SEARCHED_CHARACTERS = 1_000_000;

interface Place {
  line: number | null;
  column: number | null;
}

export interface Document {
  value: unknown;
  /** Of the node at this path or, where there is none, of the nearest one around it. */
  placeOf(path: Readonly<Path>): Place;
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

/** JSON or YAML, whatever the file is called. */
export function parseText(given: string, source: string): Document {
  const text = given.replace(/^\ufeff/, '').replace(/\r\n?/g, '\n');
  if (text.trim() === '') throw new DocumentError(source, 'is empty');
  // JSON is YAML too, but far faster on its own. Only JSON may be indented with tabs.
  const json = jsonOr(text, undefined);
  if (json !== undefined) return { value: json, placeOf: placeFinder(text.replaceAll('\t', ' '), source) };

  refusePasted(text, source);
  refuseNearJson(text, source);
  const yaml = parseYaml(text, source);
  const [fault] = yaml.document.errors;
  if (fault) {
    throw new DocumentError(source, `is not valid JSON or YAML: ${fault.message}`, placeAt(yaml, fault.pos[0]));
  }
  const value = withDocumentErrors(source, () => yaml.document.toJS({ maxAliasCount: 10_000 }));
  return { value, placeOf: (path) => placeIn(yaml, path) };
}

/** For a text that a faster parser has read. It is parsed again only when a place is asked for. */
export function placeFinder(text: string, source: string): Document['placeOf'] {
  let yaml: Yaml | undefined;
  return (path) => {
    yaml ??= parseYaml(text, source);
    return placeIn(yaml, path);
  };
}

interface Yaml {
  document: YamlDocument;
  lineCounter: LineCounter;
}

function parseYaml(text: string, source: string): Yaml {
  const lineCounter = new LineCounter();
  const options = { lineCounter, merge: true, prettyErrors: false, logLevel: 'silent' } as const;
  return { document: withDocumentErrors(source, () => parseDocument(text, options)), lineCounter };
}

function withDocumentErrors<T>(source: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw new DocumentError(source, error instanceof RangeError ? 'is nested too deeply' : messageOf(error));
  }
}

function placeIn(yaml: Yaml, path: Readonly<Path>): Place {
  for (let length = path.length; length >= 0; length--) {
    const node = yaml.document.getIn(path.slice(0, length), true);
    if (isNode(node) && node.range) return placeAt(yaml, node.range[0]);
  }
  return { line: null, column: null };
}

function placeAt({ lineCounter }: Yaml, offset: number): Place {
  const { line, col } = lineCounter.linePos(offset);
  return { line, column: col };
}

/** What comes along with text that is copied from a page or a chat. */
function refusePasted(text: string, source: string): void {
  if (text.startsWith('```')) {
    throw new DocumentError(source, 'is inside a Markdown fence; remove the ``` lines', { line: 1, column: 1 });
  }
  // At the start of a line, or after a field's name.
  const found = /(?<=^[ -]{0,200}[\w-]{1,200}:|^)\u00a0/m.exec(text.slice(0, MAX_SEARCHED_CHARACTERS));
  if (!found) return;
  const before = text.slice(0, found.index).split('\n');
  const place = { line: before.length, column: (before.at(-1)?.length ?? 0) + 1 };
  throw new DocumentError(source, 'has a no-break space; use a plain one', place);
}

/** YAML would take a JSON file's comments and typographic quotes for parts of names, and say nothing. */
function refuseNearJson(text: string, source: string): void {
  const startsLikeJson = /^\s*([[{]|\/[/*])/.test(text);
  if (!startsLikeJson) return;
  for (const [index, line] of text.split('\n').entries()) {
    const withoutStrings = line.replace(/"(?:[^"\\]|\\.)*"|'[^']*'/g, (quoted) => ' '.repeat(quoted.length));
    const found = /(?<![:\w/])\/[/*]|[“”]/.exec(withoutStrings);
    if (!found) continue;
    const isComment = found[0].startsWith('/');
    const fault = isComment ? 'JSON allows no comments' : 'JSON needs straight quotes, not typographic ones';
    throw new DocumentError(source, fault, { line: index + 1, column: found.index + 1 });
  }
}
