import { execSync } from 'node:child_process';
import { chmodSync, cpSync, readFileSync } from 'node:fs';
import { defineConfig } from 'rolldown';

/** What warm commands load together. Left alone, it is split into dozens of files, and each costs time. */
const WARM = [
  [
    'libraries',
    /(adapter-kit.dist.files.encoding|protocol.dist.(errors|envelope|layout|default-config)|host.dist.(caller|console|decode|environment|files|folders|launch|paths|platform|programs|shell|sleep|settings.file|pure.(collections|errors|failures|text|json|paging|validate))|store.dist.(contract|pushed|retry|sql|stored-messages|sqlite.(?!upkeep)\w+)|sessions.dist.(context|exclusion|repository|filters|operations|local.(?!transcripts)\w+|listing.\w+|catalog.load|conversation.(open|losses)))\.js$/,
  ],
  ['core', /core.dist.(confer|operations|adapters)\.js$/],
  ['commands', /cli.src.(main|shared-flags|commands.index)\.ts$/],
  ['searching', /sessions.dist.search.search\.js$/],
  ['indexing', /sessions.dist.(sync.(update-index|keep)|catalog.describe)\.js$/],
] as const;

/** What skims an agent's file, and needs zod. What these import stays where it is, as warm commands load that. */
const READING = /adapter-kit.dist.files.(position|skim|tail)\.js$/;

const { bin, version } = JSON.parse(readFileSync('package.json', 'utf8')) as {
  bin: Record<string, string>;
  version: string;
};

export default defineConfig({
  input: {
    ...Object.fromEntries(Object.keys(bin).map((name) => [name, `src/bin/${name}.ts`])),
    'picker-worker': 'src/picker/worker.ts',
    worker: '@confer/core/internal/worker',
    'script-worker': '../../packages/flow-runner/dist/scripts/script-worker.js',
    'operation-worker': '@confer/server/internal/operation-worker',
  },
  platform: 'node',
  // The root tsconfig resolves packages to their source. Applied here, it would bundle some of them twice.
  tsconfig: false,
  // jsonc-parser's `main` loads its parts in a way that no bundler can follow.
  resolve: { alias: { 'jsonc-parser': 'jsonc-parser/lib/esm/main.js' } },
  transform: { define: { CONFER_VERSION: JSON.stringify(version) } },
  output: {
    dir: 'dist',
    cleanDir: true,
    // CommonJS starts faster: it needs no module loader, and its chunks load without a trip through the event loop.
    format: 'cjs',
    dynamicImportInCjs: false,
    codeSplitting: {
      groups: [
        ...WARM.map(([name, test]) => ({ name, test, includeDependenciesRecursively: true })),
        { name: 'reading', test: READING, includeDependenciesRecursively: false },
      ],
    },
    minify: true,
    // These are hints to bundlers, and no bundler comes after this one.
    comments: { annotation: false },
    entryFileNames: '[name].cjs',
    chunkFileNames: '[name]-[hash].cjs',
  },
  plugins: [
    {
      name: 'finish-package',
      writeBundle() {
        cpSync('demo', 'dist/demo', { recursive: true });
        cpSync('../../packages/flow-runner/flows', 'dist/flows', { recursive: true });
        cpSync('../web/dist', 'dist/page', { recursive: true });
        cpSync('../../packages/adapter-host/dist/adapter-thread.js', 'dist/adapter-thread.js');
        addTemplate();
        for (const file of Object.values(bin)) chmodSync(file, 0o755);
      },
    },
  ],
});

/** A new adapter needs the kit, and no registry has that. */
function addTemplate(): void {
  cpSync('template', 'dist/template', { recursive: true });
  for (const name of ['adapter-kit', 'host', 'protocol', 'sqlite']) {
    execSync(`pnpm pack --out ../../apps/cli/dist/template/vendor/${name}.tgz`, {
      cwd: `../../packages/${name}`,
      stdio: 'pipe',
    });
  }
}
