import { measureJson } from '@confer/host';
import fc from 'fast-check';
import { expect, test } from 'vitest';

function shapeOf(value) {
  if (typeof value !== 'object' || value === null) return { depth: 0, values: 1 };
  const inner = Object.values(value).map(shapeOf);
  return {
    depth: 1 + Math.max(0, ...inner.map(({ depth }) => depth)),
    values: inner.reduce((sum, { values }) => sum + values, 1),
  };
}

test('measures the text of any JSON as a walk of its value does', () => {
  const confusing = fc.string({ unit: fc.constantFrom(...'[]{},:"\\ a') });
  const value = fc.oneof(fc.jsonValue(), fc.anything({ key: confusing, values: [confusing, fc.integer()] }));
  fc.assert(
    fc.property(value, fc.constantFrom('', '\t', '\r\n '), (json, indent) => {
      expect(measureJson(JSON.stringify(json, null, indent))).toMatchObject(shapeOf(json));
    }),
    { seed: 12, numRuns: 500 },
  );
});

test('measures what a parser would build of a text that breaks off', () => {
  expect(measureJson('['.repeat(1000)).depth).toBe(1000);
  expect(measureJson('[1,2,3,"never closed').values).toBe(5);
});
