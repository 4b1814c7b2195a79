// Agents print one JSON object to a line, and a line can hold a whole file or log. Cutting such a line would leave
// something that no longer parses, and lose what it says, such as that the turn failed. So its long strings are cut.

const MAX_STRING_CHARACTERS = 256 * 1024;
const MAX_LINE_CHARACTERS = 8 * 1024 * 1024;

export interface Line {
  text: string;
  /** It was too long even with its strings shortened, so its end is missing. */
  isCut: boolean;
}

/** Splits output into lines, in bounded memory. */
export class LineReader {
  #text = '';
  #isCut = false;
  /** How long the string that is being read is so far. Undefined between strings. */
  #stringLength: number | undefined;
  /** How many characters of an escape, such as `\n` or `\u00e9`, are still to come. */
  #escapeLeft = 0;
  #isAfterBackslash = false;
  #isDropping = false;

  /** The lines that this piece of output completes. */
  add(piece: string): Line[] {
    const [first = '', ...rest] = piece.split('\n');
    this.#append(first);
    return rest.map((next) => {
      const line = this.finish();
      this.#append(next);
      return line;
    });
  }

  /** Ends the current line. */
  finish(): Line {
    const line = { text: this.#text, isCut: this.#isCut };
    this.#text = '';
    this.#isCut = this.#isAfterBackslash = this.#isDropping = false;
    this.#stringLength = undefined;
    this.#escapeLeft = 0;
    return line;
  }

  #append(part: string): void {
    if (this.#text.length >= MAX_LINE_CHARACTERS) {
      this.#isCut ||= part !== '';
      return;
    }
    let keptFrom = 0;
    for (let at = 0; at < part.length; at++) {
      if (this.#keeps(part.charAt(at))) continue;
      this.#text += part.slice(keptFrom, at);
      keptFrom = at + 1;
    }
    this.#text += part.slice(keptFrom);
  }

  #keeps(character: string): boolean {
    if (this.#stringLength === undefined) {
      if (character === '"') this.#stringLength = 0;
      return true;
    }
    this.#stringLength++;
    if (this.#isAfterBackslash) {
      this.#isAfterBackslash = false;
      this.#escapeLeft = character === 'u' ? 4 : 0;
    } else if (this.#escapeLeft > 0) {
      this.#escapeLeft--;
    } else if (character === '"') {
      this.#stringLength = undefined;
      this.#isDropping = false;
    } else {
      // Decided only here, so that an escape is kept whole or dropped whole.
      this.#isDropping = this.#stringLength > MAX_STRING_CHARACTERS;
      this.#isAfterBackslash = character === '\\';
    }
    return !this.#isDropping;
  }
}
