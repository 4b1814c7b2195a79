import { defineConfig } from 'vitest/config';

export default defineConfig({
  // Libraries are tested from their source; the CLI's tests run the built commands.
  ssr: { resolve: { conditions: ['@confer/source'] } },
  test: {
    include: [
      '{apps,packages}/*/test/**/*.test.ts',
      'packages/adapters/*/test/**/*.test.ts',
      'test/{,pages/}*.test.ts',
    ],
    // Names each test that was skipped, with the reason.
    reporters: ['default', './test/skip-reporter.ts'],
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
});
