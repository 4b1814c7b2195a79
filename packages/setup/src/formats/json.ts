// The parser's own editing reformats the lines around a change. These edits undo each other exactly.
import {
  createScanner,
  findNodeAtLocation,
  getNodeValue,
  type Node,
  type ParseError,
  parseTree,
  printParseErrorCode,
} from 'jsonc-parser';
import { type ConfigFormat, lineEndOf, SERVER_NAME } from './format.js';

export const json: ConfigFormat = {
  empty: '{\n}\n',
  parse: (text) => (text.trim() === '' ? {} : JSON.parse(JSON.stringify(getNodeValue(treeOf(text))))),

  add(given, section, entry) {
    const text = given.trim() === '' ? json.empty : given;
    const root = treeOf(text);
    const servers = findNodeAtLocation(root, [section]);
    if (servers && servers.type !== 'object') throw new Error(`its ${section} is not an object`);
    const [name, value] = servers ? [SERVER_NAME, entry] : [section, { [SERVER_NAME]: entry }];
    return withFirst(text, servers ?? root, `${JSON.stringify(name)}: ${JSON.stringify(value)}`);
  },

  remove(text, section, dropsSection) {
    const servers = findNodeAtLocation(treeOf(text), [section]) as Node;
    const isAlone = dropsSection && servers.children?.length === 1;
    return without(text, (isAlone ? servers : findNodeAtLocation(servers, [SERVER_NAME]))?.parent as Node);
  },
};

/** Puts an item, or an empty object or list, at the start of the object or list at a path. An item has no `name`. */
export function insertAt(text: string, path: string[], name: string | undefined, value: unknown): string {
  const container = findNodeAtLocation(treeOf(text), path);
  const [type, noun] = name === undefined ? ['array', 'a list'] : ['object', 'an object'];
  if (container?.type !== type) throw new Error(`its ${path.join('.')} is not ${noun}`);
  const label = name === undefined ? '' : `${JSON.stringify(name)}: `;
  return withFirst(text, container, label + JSON.stringify(value));
}

/** The path ends in a property's name, or an item's index. */
export function removeAt(text: string, path: (string | number)[]): string {
  const node = findNodeAtLocation(treeOf(text), path) as Node;
  return without(text, node.parent?.type === 'property' ? node.parent : node);
}

function withFirst(text: string, { offset, children = [] }: Node, member: string): string {
  const lead = /^\s*/.exec(text.slice(offset + 1))?.[0] ?? '';
  const indent = /\n([ \t]*)$/.exec(lead)?.[1];
  const space = indent === undefined ? '' : `${lineEndOf(text)}${indent}${children.length === 0 ? '  ' : ''}`;
  return `${text.slice(0, offset + 1)}${space}${member}${children.length > 0 ? ',' : ''}${text.slice(offset + 1)}`;
}

function treeOf(text: string): Node {
  const errors: ParseError[] = [];
  const root = parseTree(text, errors, { allowTrailingComma: true });
  const [first] = errors;
  if (first)
    throw new Error(
      `it is not valid JSON at line ${text.slice(0, first.offset).split('\n').length} (${printParseErrorCode(first.error)})`,
    );
  if (root?.type !== 'object') throw new Error('it is not a JSON object');
  return root;
}

/** Takes a property or an item out with its comma: the one after it or, for the last property, the one before. */
function without(text: string, property: Node): string {
  const commaAfter = ({ offset, length }: Node): number | undefined => {
    const scanner = createScanner(text, true);
    scanner.setPosition(offset + length);
    scanner.scan();
    return text[scanner.getTokenOffset()] === ',' ? scanner.getTokenOffset() : undefined;
  };
  const siblings = property.parent?.children ?? [];
  const previous = siblings[siblings.indexOf(property) - 1];
  const comma = commaAfter(property) ?? (previous && commaAfter(previous));
  const before = text.slice(0, property.offset);
  // The line break that ends a comment stays, or the comment would swallow what follows.
  const start =
    /\/\/[^\n]*$/.test(before.trimEnd().slice(-500)) && previous !== undefined
      ? property.offset
      : before.trimEnd().length;
  const cuts: [number, number][] = [
    [start, property.offset + property.length],
    ...(comma === undefined ? [] : [[comma, comma + 1] as [number, number]]),
  ];
  return cuts.sort((a, b) => b[0] - a[0]).reduce((rest, [from, to]) => rest.slice(0, from) + rest.slice(to), text);
}
