import { parse, stringify, TomlError } from 'smol-toml';
import { type ConfigFormat, lineEndOf, SERVER_NAME } from './format.js';

const LAST_LINE_BREAK = /\r?\n$/;
const LAST_BLANK_LINE = /(?<=\n)\r?\n$/;

export const toml: ConfigFormat = {
  empty: '',
  parse(text) {
    try {
      return asPlainJson(parse(text, { integersAsBigInt: 'asNeeded' }));
    } catch (cause) {
      throw cause instanceof TomlError ? new Error(`it is not valid TOML at line ${cause.line}`, { cause }) : cause;
    }
  },

  /** One line break goes before the table, and `remove` takes that one away again. */
  add(text, section, entry) {
    // Written whole, so that a table inside the entry, such as `env`, gets its full name.
    const tables = `${stringify({ [section]: { [SERVER_NAME]: entry } }).trim()}\n`;
    const added = text === '' ? tables : `\n${tables}`;
    return text + added.replaceAll('\n', lineEndOf(text));
  },

  remove(text, section) {
    const header = new RegExp(String.raw`^\s*\[\s*["']?${section}["']?\s*\.\s*["']?${SERVER_NAME}["']?\s*[.\]]`);
    const tables = text.split(/^(?=[ \t]*\[)/m);
    let kept = '';
    for (const [at, table] of tables.entries()) {
      if (!header.test(table)) {
        kept += table;
        continue;
      }
      const rest = closingComments(table);
      const endsFile = at === tables.length - 1 && rest === '';
      // A line that something follows keeps its own break.
      kept = kept.replace(endsFile ? LAST_LINE_BREAK : LAST_BLANK_LINE, '') + rest;
    }
    return kept;
  },
};

/** The comments and blank lines at the end of a table, which belong to what follows it. */
function closingComments(table: string): string {
  const lines = table.split(/(?<=\n)/);
  const lastOwn = lines.findLastIndex((line) => !/^\s*(#|$)/.test(line));
  return lines.slice(lastOwn + 1).join('');
}

function asPlainJson(parsed: unknown): unknown {
  return JSON.parse(JSON.stringify(parsed, (_, value) => (typeof value === 'bigint' ? String(value) : value)));
}
