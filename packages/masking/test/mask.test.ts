import { maskSecrets } from '@confer/masking';
import { describe, expect, test } from 'vitest';
import { body, masked, ORDINARY, SECRETS, unmarked } from './cases.js';

describe.each(Object.entries(SECRETS))('%s', (_kind, texts) => {
  test.each(texts)('masks the marked part of %j', (text) => {
    expect(maskSecrets(unmarked(text))).toBe(masked(text));
  });
});

test.each(ORDINARY)('leaves %j alone', (text) => {
  expect(maskSecrets(text)).toBe(text);
});

test('removes colours, links and stray escapes, and nothing else', () => {
  const text = '\x1b[01;31m\x1b[Kred\x1b[m \x1b]8;;https://a.test\x07link\x1b]8;;\x07 \x1b\x1b[0m[0m\0\r\n';
  expect(maskSecrets(text)).toBe('red link [0m\0\r\n');
});

test.each(['ghp_«»', 'password="«»"', 'DB_PASSWORD=«»', 'Authorization: Bearer «»', 'Cookie: sid=«»'])(
  'masks a value of a megabyte to its end in %s',
  (form) => {
    const text = form.replace('«»', body.repeat(32 * 1024));
    expect(maskSecrets(text)).toBe(masked(form).replace('ghp_', ''));
  },
);
