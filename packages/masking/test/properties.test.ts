import { maskSecrets } from '@confer/masking';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { masked, ORDINARY, SECRETS, unmarked } from './cases.js';

const options = { seed: 2026, numRuns: 500 };
const marked = Object.values(SECRETS).flat();
const stringOf = (alphabet, minLength, maxLength) =>
  fc.string({ unit: fc.constantFrom(...alphabet), minLength, maxLength });

/** Pieces of all the cases, in any order: half-open quotes, names without values, and values without names. */
const jumble = fc
  .array(fc.constantFrom(...[...marked, ...ORDINARY].flatMap((text) => text.split(/[«»]|(?<=[ =:"\n])/))), {
    maxLength: 30,
    size: 'max',
  })
  .map((pieces) => pieces.join(''));

test('masking again changes nothing', () => {
  const property = fc.property(jumble, (text) => {
    const once = maskSecrets(text);
    expect(maskSecrets(once)).toBe(once);
  });
  fc.assert(property, { ...options, numRuns: 3000 });
});

test('all that is not masked stays, in order', () => {
  const property = fc.property(jumble, (text) => {
    let position = 0;
    for (const part of maskSecrets(`start\n${text}`).split('[redacted]')) {
      position = `start\n${text}`.indexOf(part, position);
      expect(position).toBeGreaterThanOrEqual(0);
      position += part.length;
    }
    expect(maskSecrets(`start\n${text}`)).toMatch(/^start\n/);
  });
  fc.assert(property, options);
});

test('colour codes make no difference, wherever they stand', () => {
  const code = fc.constantFrom('\x1b[01;31m\x1b[K', '\x1b[m', '\x1b[38;5;208m');
  const property = fc.property(fc.constantFrom(...marked), fc.array(fc.tuple(fc.nat(), code)), (text, codes) => {
    const characters = [...unmarked(text)];
    for (const [at, colour] of codes) characters[at % characters.length] += colour;
    expect(maskSecrets(characters.join(''))).toBe(masked(text));
  });
  fc.assert(property, options);
});

test('the paragraphs around a secret make no difference', () => {
  const around = fc.constantFrom(...ORDINARY.filter((text) => !text.includes('-----')));
  const property = fc.property(around, fc.constantFrom(...marked), around, (before, text, after) => {
    const whole = [before, text, 'And so on.', after].join('\n\n');
    expect(maskSecrets(unmarked(whole))).toBe(masked(whole));
  });
  fc.assert(property, options);
});

const password = stringOf('abcXYZ019 &;,:@/\\"\'()!%=+-é', 4, 30).map((rest) => `k7${rest}z`);

test('a password of any characters is masked to its closing quote, in JSON at any depth', () => {
  const property = fc.property(password, fc.integer({ min: 0, max: 2 }), (value, depth) => {
    const nest = (secret) => {
      let text = JSON.stringify({ password: secret, user: 'ada' });
      for (let level = 0; level < depth; level++) text = JSON.stringify({ body: text });
      return text;
    };
    expect(maskSecrets(nest(value))).toBe(nest('[redacted]'));
  });
  fc.assert(property, options);
});

test('a password of any characters is masked to the end of its environment line', () => {
  const property = fc.property(password, (value) => {
    expect(maskSecrets(`A=1\nDB_PASSWORD=${value.replaceAll(' ', '')}\nB=2`)).toBe('A=1\nDB_PASSWORD=[redacted]\nB=2');
  });
  fc.assert(property, options);
});
