const MAX_KEYWORDS = 8;
const STOP_WORDS = new Set(
  `a about after all also an and any are as at be been before but by can could did do does for from had has have how
   i if in into is it its me my no not of on or our say said session should so than that the their them then there
   these they this those to was we were what when where which who why will with would you your
   为什么 什么 怎么 我们 这个 那个 哪个 如何 なぜ どう です ます した`.split(/\s+/),
);

/** The words of a question that are worth searching for, longest first. */
export function keywordsOf(question: string): string[] {
  const segments = [...new Intl.Segmenter('en', { granularity: 'word' }).segment(question.toLowerCase())];
  const words = segments.flatMap(({ segment, isWordLike }) => (isWordLike ? segment.replace(/['’]\w+$/, '') : []));
  const telling = [...new Set(words)].filter((word) => word.length > 1 && !STOP_WORDS.has(word));
  return telling.sort((a, b) => b.length - a.length).slice(0, MAX_KEYWORDS);
}
