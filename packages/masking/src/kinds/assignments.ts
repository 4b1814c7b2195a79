/**
 * A secret with no shape of its own is known by the name that it is given to. This finds such names. `placeOf` then
 * says where the value stands, and `isSecret` whether it is one.
 */
import { isSecret } from '../assignments/judge.js';
import { NAME_ENDINGS, NAME_WORDS, readName } from '../assignments/names.js';
import { placeOf, readLink } from '../assignments/places.js';
import { endOf, matchesOf, type Span } from '../span.js';
import { SAMPLE_LENGTH, textOf } from '../values.js';

/** Most uses of a word such as "token" are in prose, with a short plain word next. They need no closer look. */
const PLAIN_WORD_NEXT = String.raw`(?<!-\w{1,12}) (?!is:? |or ["']|string = |value ?[:=])[a-z]{1,7}[ .,\n]`;
const NAME_TAIL = new RegExp(
  String.raw`(?:${NAME_WORDS})(?:[_-]?(?:${NAME_ENDINGS})|_\w{1,32})?(?=[ \t\u00a0"'\x60\\:=?>(\]*：\r\n])(?!(?<!pass|word)${PLAIN_WORD_NEXT})`,
  'gi',
);

export function findAssignedSecrets(text: string): Span[] {
  const found: Span[] = [];
  for (const tail of matchesOf(NAME_TAIL, text)) {
    const link = readLink(text, endOf(tail));
    const name = link && readName(text, tail);
    const place = name && placeOf(text, name, link);
    if (!place) continue;
    const sample = place.read(SAMPLE_LENGTH);
    const after = text.slice(sample.end, sample.end + 8);
    if (!isSecret({ value: textOf(text, sample), after, syntax: place.syntax, certainty: name.certainty })) continue;
    const value = place.read();
    found.push(value);
    NAME_TAIL.lastIndex = value.end;
  }
  return found;
}
