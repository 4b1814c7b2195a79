// Compares what a command printed with what a page shows. Ids, tokens, times and the sizes of databases differ from run
// to run, and so does the padding around them. An id or token that the page shows stands for the real one from then on,
// in commands too.

const TOKEN = String.raw`confer_[\w-]{20,}`;
const UUID = '[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}';
const ID = String.raw`\b(?:${TOKEN}|${UUID}|[0-9a-f]{7,64}\b)`;
const MONTH = '(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)';
const DAY = String.raw`\b(?:\d{4}-\d\d-\d\d|${MONTH} \d+(?: \d{4})?|\d+[smhd] ago|now\b)`;
const CLOCK = String.raw`\d\d:\d\d(?::\d\d(?:\.\d+)?Z?)?`;
const TIME = String.raw`${DAY}(?:[ T]${CLOCK})?|\b${CLOCK}`;
const DURATION = String.raw`\b\d+(?:\.\d+)?m?s\b`;
const FILE_SIZE = String.raw`\b\d+\.\d [kM]B\b`;
const VARYING = new RegExp(`(?<id>${ID})|(?<time>${TIME})|(?<duration>${DURATION})|(?<size>${FILE_SIZE})| +|.`, 'gs');
const OMISSION = /^\s*\.\.\.$/;

export class Comparer {
  /** From what the page shows to what this run has in its place. */
  #actualOf;
  #isFixed;

  /** `isFixed` tells the ids that are the same in every run. */
  constructor(replacements = {}, isFixed = () => false) {
    this.#actualOf = new Map(Object.entries(replacements));
    this.#isFixed = isFixed;
  }

  /** A page's text with this run's values. */
  toActual(text) {
    return replaceAll(text, this.#actualOf);
  }

  /** This run's text with the page's values. */
  toShown(text) {
    return replaceAll(text, new Map([...this.#actualOf].map(([shown, actual]) => [actual, shown])));
  }

  /** A line of three dots stands for any number of lines. */
  matches(shown, printed) {
    const newIds = [];
    const lines = shown
      .split('\n')
      .map((line) => (OMISSION.test(line) ? String.raw`(?:.*\n)*?` : `${this.#patternOf(line, newIds)}\\n`));
    const match = new RegExp(`^${lines.join('')}$`).exec(`${this.toShown(printed)}\n`);
    if (!match) return false;
    // An id that has been met before must be shown as it was then.
    const pairs = newIds.map((id, at) => [id, match[at + 1]]);
    if (pairs.some(([, actual]) => this.#isKnown(actual))) return false;
    for (const [id, actual] of pairs) this.#learn(id, this.toActual(actual));
    return true;
  }

  /** What a page should show in place of outdated output. It keeps the page's ids, which later steps may use. */
  updated(shown, printed) {
    const newIdsIn = (text) => [...new Set(text.match(new RegExp(ID, 'g')))].filter((id) => !this.#isKnown(id));
    const [old, fresh] = [newIdsIn(shown), newIdsIn(this.toShown(printed))];
    for (const id of fresh) {
      if (this.#isKnown(this.toShown(id))) continue;
      const kept = old.find((candidate) => candidate.length === id.length && !this.#isKnown(candidate));
      this.#learn(kept ?? id, this.toActual(id));
    }
    return this.toShown(printed);
  }

  #patternOf(line, newIds) {
    const parts = [...line.trimEnd().matchAll(VARYING)].map(({ 0: text, groups: { id, time, duration, size } }) => {
      if (time) return `(?:${TIME})`;
      if (duration) return DURATION;
      if (size) return FILE_SIZE;
      if (text.startsWith(' ')) return ' +';
      if (!id || this.#isKnown(id)) return escaped(text);
      if (newIds.includes(id)) return `(?:\\${newIds.indexOf(id) + 1})`;
      newIds.push(id);
      return `(${ID})`;
    });
    return parts.join('');
  }

  #isKnown(id) {
    return this.#actualOf.has(id) || this.#isFixed(id);
  }

  /** An id is also printed and typed by its start. */
  #learn(shown, actual) {
    this.#actualOf.set(shown, actual);
    if (shown.length > 8 && !shown.startsWith('confer_')) this.#actualOf.set(shown.slice(0, 8), actual.slice(0, 8));
  }
}

const escaped = (text) => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');

function replaceAll(text, replacements) {
  if (replacements.size === 0) return text;
  const longestFirst = [...replacements.keys()].sort((a, b) => b.length - a.length);
  const wholeWords = new RegExp(`(?<![a-z0-9])(?:${longestFirst.map(escaped).join('|')})(?![a-z0-9])`, 'g');
  return text.replace(wholeWords, (found) => replacements.get(found));
}

/** What stays on a terminal's screen: no colours, and no progress line that was drawn over. */
export function screenText(raw) {
  const lines = raw.split(/\r*\n/).map((line) => line.split('\r').at(-1));
  return lines
    .map((line) => line.replace(/\x1b\[[\d;?]*[a-zA-Z]/g, '').trimEnd())
    .join('\n')
    .trimEnd();
}
