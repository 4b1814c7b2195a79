import { resolve, shortestPrefixes } from '@confer/resolver';

const jobs = [
  { id: '2feead2c-6b1f', title: 'Rate limits' },
  { id: '2feead2c-9a04', title: 'Stale prices' },
];
const result = resolve(process.argv[2] ?? 'rate', jobs, { id: (job) => job.id, name: (job) => job.title });
const prefixes = shortestPrefixes(jobs.map((job) => job.id));

if (result.status === 'found') console.log(prefixes.get(result.record.id), 'by', result.tier);
else if (result.status === 'ambiguous') console.log('which one?', result.candidates);
else console.log('did you mean', result.nearMisses);
