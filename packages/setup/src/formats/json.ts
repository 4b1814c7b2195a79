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
  // The parser's objects have no prototype, and would not compare equal to plain ones.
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

/** Adds a first member, on a line of its own where the container has its members so. */
function withFirst(text: string, { offset, children = [] }: Node, member: string): string {
  const head = text.slice(0, offset + 1);
  const rest = text.slice(offset + 1);
  const isEmpty = children.length === 0;
  const indent = /^\s*\n([ \t]*)/.exec(rest)?.[1];
  // In an empty container, the indent that was found is the closing bracket's.
  const ownIndent = isEmpty ? `${indent}  ` : indent;
  const space = indent === undefined ? '' : lineEndOf(text) + ownIndent;
  return `${head}${space}${member}${isEmpty ? '' : ','}${rest}`;
}

function treeOf(text: string): Node {
  const errors: ParseError[] = [];
  const root = parseTree(text, errors, { allowTrailingComma: true });
  const [first] = errors;
  if (first) {
    const line = text.slice(0, first.offset).split('\n').length;
    throw new Error(`it is not valid JSON at line ${line} (${printParseErrorCode(first.error)})`);
  }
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
  const before = text.slice(0, property.offset).trimEnd();
  // The line break that ends a comment stays, or the comment would swallow what follows.
  const followsComment = previous !== undefined && /\/\/[^\n]*$/.test(before.slice(-500));
  const start = followsComment ? property.offset : before.length;
  const end = property.offset + property.length;
  if (comma === undefined) return text.slice(0, start) + text.slice(end);
  if (comma < start) return text.slice(0, comma) + text.slice(comma + 1, start) + text.slice(end);
  return text.slice(0, start) + text.slice(end, comma) + text.slice(comma + 1);
}
