import { parse, stringify, TomlError } from 'smol-toml';
import { type ConfigFormat, lineEndOf, SERVER_NAME } from './format.js';

export const toml: ConfigFormat = {
  empty: '',
  parse(text) {
    try {
      return JSON.parse(
        JSON.stringify(parse(text, { integersAsBigInt: 'asNeeded' }), (_, value) =>
          typeof value === 'bigint' ? String(value) : value,
        ),
      );
    } catch (cause) {
      throw cause instanceof TomlError ? new Error(`it is not valid TOML at line ${cause.line}`, { cause }) : cause;
    }
  },

  /** One line break goes before the table, and `remove` takes that one away again. */
  add(text, section, entry) {
    const table = `${text === '' ? '' : '\n'}[${section}.${SERVER_NAME}]\n${stringify(entry).trimEnd()}\n`;
    return text + table.replaceAll('\n', lineEndOf(text));
  },

  remove(text, section) {
    const header = new RegExp(String.raw`^\s*\[\s*["']?${section}["']?\s*\.\s*["']?${SERVER_NAME}["']?\s*[.\]]`);
    // Comments and blank lines at the end of a table belong to what follows.
    return text.split(/^(?=[ \t]*\[)/m).reduce((all, table) => {
      if (!header.test(table)) return all + table;
      const lines = table.split(/(?<=\n)/);
      const rest = lines.slice(lines.findLastIndex((line) => !/^\s*(#|$)/.test(line)) + 1).join('');
      const isLast = text.endsWith(table) && rest === '';
      return (isLast ? all.replace(/\r?\n$/, '') : all.replace(/(?<=\n)\r?\n$/, '')) + rest;
    }, '');
  },
};
