import { cpSync } from 'node:fs';
import { defineConfig } from 'rolldown';

export default defineConfig({
  input: 'src/main.tsx',
  platform: 'browser',
  transform: { jsx: { runtime: 'automatic', importSource: 'preact' } },
  output: { dir: 'dist', cleanDir: true, entryFileNames: 'app.js', minify: true },
  plugins: [{ name: 'static-files', writeBundle: () => cpSync('static', 'dist', { recursive: true }) }],
});
