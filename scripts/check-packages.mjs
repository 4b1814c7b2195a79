// usage: check-packages.mjs [--update]     Runs publint on each public package, and compares its types with api/.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Extractor, ExtractorConfig } from '@microsoft/api-extractor';
import { execa } from 'execa';

const CHECKOUT = join(import.meta.dirname, '..');
/** Their types are zod's, and far too long to read. api/operations.txt and api/protocol.txt stand for them. */
const SCHEMAS = ['@confer/protocol', '@confer/core/schemas'];

/** Published only so that the other packages can depend on them. */
const INTERNAL =
  /\/internal\b|^@confer\/(blame|host|masking|search|sqlite|sessions|flow-runner|adapter-host|setup|team)(\/|$)/;

const updates = process.argv.includes('--update');
const listed = await execa('pnpm', ['list', '--recursive', '--depth', '-1', '--json'], {
  cwd: CHECKOUT,
});
for (const { name, path } of JSON.parse(listed.stdout).filter((manifest) => !manifest.private)) {
  const { exports = {} } = JSON.parse(readFileSync(join(path, 'package.json'), 'utf8'));
  if (!updates) await execa('publint', ['--strict', '--pack', 'pnpm', path], { preferLocal: true, stdio: 'inherit' });
  for (const [subpath, { types }] of Object.entries(exports)) {
    const specifier = join(name, subpath);
    if (SCHEMAS.includes(specifier) || INTERNAL.test(specifier)) continue;
    if (!matchesReport(path, types, specifier)) {
      console.error(`The types of ${specifier} differ from api/. If that breaks nothing, run: npm run snapshots`);
      process.exitCode = 1;
    }
  }
}

function matchesReport(folder, types, specifier) {
  const entry = join(folder, types);
  const compilerOptions = {
    module: 'nodenext',
    target: 'es2023',
    skipLibCheck: true,
    types: ['node'],
    typeRoots: [join(CHECKOUT, 'node_modules/@types')],
  };
  const silent = { default: { logLevel: 'none', addToApiReportFile: false } };
  const configObject = {
    projectFolder: folder,
    mainEntryPointFilePath: entry,
    // Their types show through in the public packages.
    bundledPackages: ['@confer/host', '@confer/sessions'],
    newlineKind: 'lf',
    compiler: { overrideTsconfig: { compilerOptions, files: [entry] } },
    apiReport: {
      enabled: true,
      includeForgottenExports: true,
      reportFolder: join(CHECKOUT, 'api'),
      reportTempFolder: join(CHECKOUT, 'node_modules/.cache/api'),
      reportFileName: specifier.replace('@confer/', '').replace('/', '-'),
    },
    messages: { compilerMessageReporting: silent, extractorMessageReporting: silent, tsdocMessageReporting: silent },
  };
  const config = ExtractorConfig.prepare({ configObject, packageJsonFullPath: join(folder, 'package.json') });
  const messageCallback = (message) => {
    message.handled = true;
  };
  return !Extractor.invoke(config, { localBuild: updates, messageCallback }).apiReportChanged || updates;
}
