import { defineConfig } from 'vitest/config';

const ALL = ['{apps,packages}/*/test/**/*.test.ts', 'packages/adapters/*/test/**/*.test.ts', 'test/{,pages/}*.test.ts'];

/** These start the built commands, a browser or a database server, or wait for a time limit. */
const SLOW = [
  'apps/*/test/**/*.test.ts',
  'packages/{adapter-host,setup,store-postgres,team}/test/*.test.ts',
  'packages/ask/test/ask.test.ts',
  'packages/flow-runner/test/published-{checks,scripts}.test.ts',
  'packages/workflow/test/!(rules).test.ts',
  'test/!(layers).test.ts',
  'test/pages/!(links).test.ts',
];

export default defineConfig({
  // Libraries are tested from their source; the CLI's tests run the built commands.
  ssr: { resolve: { conditions: ['@confer/source'] } },
  test: {
    projects: [
      { extends: true, test: { name: 'quick', include: ALL, exclude: SLOW } },
      { extends: true, test: { name: 'slow', include: SLOW } },
    ],
    // Names each test that was skipped, with the reason.
    reporters: ['default', './test/skip-reporter.ts'],
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
});
