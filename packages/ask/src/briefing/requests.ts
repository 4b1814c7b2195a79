// What the user said after the first prompt. Where not all of it fits, what rules something out matters most: the next
// agent can see in the files what was asked for, but nothing there shows what was refused.
import { oneLine, shorten } from '@confer/host';

const MAX_CHARACTERS = 600;
const OPENING_CHARACTERS = 200;
const RULE =
  /\b(no|not|never|avoid|without|instead|rather|stop|undo|revert|only|must|always|keep|leave|cannot|dont|nicht|keine?n?|jamais|pas|nunca|sin)\b|n['’]t\b|(^|\s)(не|нельзя|não)\s|不要|不用|不能|不许|别|禁止|必须|ないで|必ず|지 ?마|말고/i;
const SENTENCE_END = /(?<=[.!?])\s+|(?<=[。！？])|\n/;

export interface Request {
  place: string;
  text: string;
  setsRule: boolean;
}

export function requestOf(place: string, text: string): Request {
  // Pasted code and logs are full of "not" and "no".
  const prose = text.replace(/```.*?(```|$)/gs, '[code]');
  const setsRule = RULE.test(prose);
  if (text.length <= MAX_CHARACTERS) return { place, text: oneLine(text), setsRule };

  const [opening = '', ...sentences] = prose.split(SENTENCE_END).filter((sentence) => sentence.trim());
  const rules = sentences.filter((sentence) => RULE.test(sentence));
  if (rules.length === 0) return { place, text: shorten(oneLine(prose), MAX_CHARACTERS), setsRule };
  const extract = [shorten(opening, OPENING_CHARACTERS), ...rules].join(' … ');
  return { place, text: shorten(oneLine(extract), MAX_CHARACTERS), setsRule };
}

/** Rules before the rest, and the later before the earlier, which it may have overruled. */
export function byImportance(requests: readonly Request[]): Request[] {
  return requests.toReversed().sort((a, b) => Number(b.setsRule) - Number(a.setsRule));
}
