import { defineConfig } from 'vitest/config';

export default defineConfig({
  ssr: { resolve: { conditions: ['@confer/source'] } },
  test: { include: ['test/stored/make.ts'], testTimeout: 120_000 },
});
