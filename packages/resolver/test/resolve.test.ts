import { resolve, shortestPrefixes } from '@confer/resolver';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';

const by = { id: (record) => record.id, name: (record) => record.name };
const limits = { id: '2feead2c-0001', name: 'Rate limits' };
const followUp = { id: '2feead2c-0002', name: 'Rate limits, part 2' };
const street = { id: 'ses_AbCdEfGh', name: 'Straße café' };
const impostor = { id: '99999999-0003', name: '2feead2c-0001' };
const records = [limits, followUp, street, impostor];

describe('resolve', () => {
  test.each([
    ['2feead2c-0001', 'id', limits],
    ['  ses_AbCd ', 'id-prefix', street],
    ['RATE LIMITS', 'name', limits],
    ['STRASSE cafe\u0301', 'name', street],
    ['ｐａｒｔ  2', 'name-substring', followUp],
  ])('finds %j by %s', (reference, tier, record) => {
    expect(resolve(reference, records, by)).toEqual({ status: 'found', tier, record });
  });

  test('stops at a tie, although a later tier would match one record', () => {
    const expected = { status: 'ambiguous', tier: 'id-prefix', candidates: [limits, followUp] };
    expect(resolve('2feead2c', records, by)).toEqual(expected);
  });

  test('counts a record once when several of its ids match', () => {
    const launched = { id: ['aaaaaaaa-1', 'aaaaaaaa-2'] };
    expect(resolve('aaaaaaaa', [launched], by)).toMatchObject({ status: 'found', record: launched });
  });

  test.each(['', '   ', 'nothing alike'])('matches nothing with %j', (reference) => {
    expect(resolve(reference, records, by)).toEqual({ status: 'not-found', nearMisses: [] });
  });

  test.each([
    ['a prefix that is too short', 'ses_Ab', [street]],
    ['an id in another case', 'SES_ABCDEFGH', [street]],
    ['a typing slip', 'rate limts', [limits, followUp]],
    ['words in another order', 'part rate', [followUp]],
  ])('offers near misses for %s', (_, reference, nearMisses) => {
    expect(resolve(reference, records, by)).toEqual({ status: 'not-found', nearMisses });
  });
});

describe('properties', () => {
  const options = { seed: 2026, numRuns: 300 };
  const id = fc
    .string({ unit: fc.constantFrom('a', 'b', ' ', '😀', '😁'), maxLength: 6 })
    .map((tail) => `01a2ab${tail}`.trim());

  test('a shortest prefix resolves to its own id', () => {
    const property = fc.property(fc.uniqueArray(id, { minLength: 1, maxLength: 30 }), (ids) => {
      for (const [whole, prefix] of shortestPrefixes(ids)) {
        expect(prefix.isWellFormed()).toBe(true);
        expect(resolve(prefix, ids, { id: (value) => value })).toMatchObject({ status: 'found', record: whole });
      }
    });
    fc.assert(property, options);
  });

  test('no shorter prefix would do', () => {
    const hexIds = fc.uniqueArray(fc.stringMatching(/^01a2ab[01]{8}$/), { maxLength: 30 });
    const property = fc.property(hexIds, (ids) => {
      for (const prefix of shortestPrefixes(ids).values()) {
        expect(resolve(prefix.slice(0, -1), ids, { id: (value) => value }).status).not.toBe('found');
      }
    });
    fc.assert(property, options);
  });

  test('the order of the records never decides', () => {
    const named = fc.array(fc.record({ id, name: fc.stringMatching(/^[abAB ]{0,4}$/) }), { maxLength: 8 });
    const property = fc.property(named, fc.oneof(id, fc.stringMatching(/^[ab]{1,3}$/)), (all, reference) => {
      const [forward, backward] = [resolve(reference, all, by), resolve(reference, all.toReversed(), by)];
      expect(backward.status).toBe(forward.status);
      expect(backward.record).toBe(forward.record);
      expect(backward.candidates?.toReversed()).toEqual(forward.candidates);
    });
    fc.assert(property, options);
  });

  test('a name is found in any case and normal form', () => {
    const name = fc.string({ unit: fc.constantFrom(...'aÉßẞςΣǅが한 ﬁ'), minLength: 1 }).filter((text) => text.trim());
    const property = fc.property(name, (text) => {
      const record = { id: 'id', name: text };
      for (const typed of [text.toUpperCase(), text.toLowerCase().normalize('NFD')]) {
        expect(resolve(typed, [record], by)).toEqual({ status: 'found', tier: 'name', record });
      }
    });
    fc.assert(property, options);
  });
});
