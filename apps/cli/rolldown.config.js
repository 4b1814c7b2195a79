import { chmodSync, cpSync, readFileSync } from 'node:fs';
import { defineConfig } from 'rolldown';

const { bin, version } = JSON.parse(readFileSync('package.json', 'utf8'));

export default defineConfig({
  input: Object.fromEntries(Object.keys(bin).map((name) => [name, `src/bin/${name}.ts`])),
  platform: 'node',
  transform: { define: { CONFER_VERSION: JSON.stringify(version) } },
  output: {
    dir: 'dist',
    cleanDir: true,
    // CommonJS starts faster: it needs no module loader, and its chunks load without a trip through the event loop.
    format: 'cjs',
    dynamicImportInCjs: false,
    entryFileNames: '[name].cjs',
    chunkFileNames: '[name]-[hash].cjs',
  },
  plugins: [
    {
      name: 'finish-package',
      writeBundle() {
        cpSync('demo', 'dist/demo', { recursive: true });
        for (const file of Object.values(bin)) chmodSync(file, 0o755);
      },
    },
  ],
});
