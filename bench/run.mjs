// usage: npm run bench -- <name> [arguments]     Each benchmark prints ratios to floors from the same run.
const BENCHMARKS = {
  search: 'search [scale]',
  usage: 'usage <path of ccusage>',
  memory: 'memory',
  ask: 'ask',
  picker: 'picker [sessions]',
  workflow: 'workflow',
  flows: 'flows [exchanges]',
  server: 'server [sessions]',
};

const [name, ...args] = process.argv.slice(2);
if (Object.hasOwn(BENCHMARKS, name ?? '')) {
  await (await import(`./${name}.mjs`)).default(...args);
} else {
  console.error(
    Object.values(BENCHMARKS)
      .map((usage) => `npm run bench -- ${usage}`)
      .join('\n'),
  );
  process.exitCode = 2;
}
