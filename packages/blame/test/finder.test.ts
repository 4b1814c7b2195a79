import fc from 'fast-check';
import { expect, test } from 'vitest';
import { finderOf } from '../src/finder.js';

test('finds exactly the texts that a plain search does, wherever they stand', () => {
  const text = (maxLength) => fc.string({ unit: fc.constantFrom('a', 'b', 'é'), minLength: 1, maxLength, size: 'max' });
  const property = fc.property(fc.array(text(40), { minLength: 1 }), text(30), text(30), (texts, before, after) => {
    for (const haystack of [before + texts[0] + after, texts[0] + after, before + texts[0]]) {
      const found = new Set();
      finderOf(texts)(Buffer.from(haystack), found);
      expect(found).toEqual(new Set(texts.filter((each) => haystack.includes(each))));
    }
  });
  fc.assert(property, { seed: 2026, numRuns: 500 });
});
