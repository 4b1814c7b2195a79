// Which lines a tool call wrote. A call's text has a `name: value` line for each argument, and a value goes on over
// the lines that follow. Agents have copied their editing tools from each other, so one reading serves them all.
import { comparable } from './lines.js';

const ARGUMENT = /^([a-z]\w{0,30}): /i;
/** The argument with the text that an edit replaces, and the one with what takes its place. */
const OLD_TEXT = /^(old_?(string|str|text|content)?|search|find|original)$/i;
const NEW_TEXT = /^(new_?(string|str|text|content|source)?|replace|replacement|content|file_?text)$/i;
const PATCH = /^(\w+: )?(\*\*\* Begin Patch|@@ |diff --git )|\*\*\* Begin Patch$/m;
const REPLACED_BLOCK = /^[<-]{3,7} SEARCH$/;
const BLOCK_DIVIDER = /^={3,7}$/;

/** The comparable forms of the lines that a call adds. Those that it only quotes, to find its place, are left out. */
export function linesWrittenBy(text: string): Set<string> {
  const isPatch = PATCH.test(text);
  const [added, quoted] = [new Set<string>(), new Set<string>()];
  let isOld = false;
  for (const line of text.split('\n')) {
    const [label = '', name = ''] = ARGUMENT.exec(line) ?? [];
    if (OLD_TEXT.test(name) || REPLACED_BLOCK.test(line)) isOld = true;
    if (NEW_TEXT.test(name) || BLOCK_DIVIDER.test(line)) isOld = false;
    if (isPatch) {
      if (line.startsWith('+')) added.add(comparable(line.slice(1)));
      if (line.startsWith('-')) quoted.add(comparable(line.slice(1)));
      continue;
    }
    // A line of the file can look like an argument, as in YAML, so it counts both ways.
    const lines = isOld ? quoted : added;
    lines.add(comparable(line));
    if (label) lines.add(comparable(line.slice(label.length)));
  }
  for (const line of quoted) added.delete(line);
  return added;
}
