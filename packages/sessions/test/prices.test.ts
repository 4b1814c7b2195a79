import { calcPrice } from '@pydantic/genai-prices';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import manifest from '../package.json';
import { pricerFor } from '../src/usage/prices.js';
import { PRICES_VERSION } from '../src/usage/remembered.js';

const MODELS = [
  'claude-opus-4-6',
  'claude-sonnet-4-5-20250929',
  'gpt-5.4',
  'o3',
  'gemini-2.5-pro',
  'deepseek-chat',
  'kimi-k2',
];
const pricers = new Map(MODELS.map((model) => [model, pricerFor(model)]));

test('a call costs what the price package says, in every tier, period and hour', () => {
  const count = fc.oneof(fc.nat(150_000), fc.constantFrom(0, 100_000, 200_000));
  const times = fc.integer({
    min: Date.parse('2025-01-01') / 1000,
    max: Date.parse('2027-01-01') / 1000,
    noBias: true,
  });
  const property = fc.property(
    fc.constantFrom(...MODELS),
    times,
    fc.tuple(count, count, count, count, count),
    (model, seconds, counts) => {
      const [fresh, cached, short, long, output] = counts;
      const usage = {
        input_tokens: fresh + cached + short + long,
        cache_read_tokens: cached,
        cache_write_tokens: short + long,
        cache_write_1h_tokens: long,
        output_tokens: output,
      };
      const call = [null, seconds, 0, fresh + cached, cached, short + long, long, output, null, null, 0];
      expect(pricers.get(model)(call, seconds)).toBeCloseTo(
        calcPrice(usage, model, { timestamp: new Date(seconds * 1000) }).total_price,
        9,
      );
    },
  );
  fc.assert(property, { seed: 17, numRuns: 500 });
});

test('knows a model behind a router’s prefix or with a context size, and no made-up one', () => {
  const names = ['openai/gpt-5.4', 'claude-opus-4-6[1m]', 'mock-large'];
  expect(names.map((name) => pricerFor(name) !== undefined)).toEqual([true, true, false]);
});

test('saved reports are made again with another price list', () => {
  expect(PRICES_VERSION).toBe(manifest.dependencies['@pydantic/genai-prices']);
});
