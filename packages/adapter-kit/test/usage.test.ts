import { join } from 'node:path';
import { expect, test } from 'vitest';
import * as z from 'zod';
import { scratchFolder, writeFiles } from '../../../test/scratch.js';
import { distinctCalls, foldMessages, newReport, readLog, sumOf, usageEvents } from '../src/index.js';

test('counts a streamed call once, with its last counts, and a rewound one too', async () => {
  const time = '2026-03-01T10:00:00.000Z';
  const folder = writeFiles(scratchFolder(), {
    'log.jsonl': [
      { id: '1', parent: null, call: 'streamed', output: 1 },
      { id: '2', parent: '1', call: 'streamed', output: 9 },
      { id: '3', parent: '2', call: 'rewound', output: 5 },
      { id: '4', parent: '2', call: 'last', output: 7 },
    ],
  });
  const events = readLog(join(folder, 'log.jsonl'), {
    record: z.any(),
    timestamp: () => time,
    initialState: () => null,
    link: ({ id, parent }) => ({ type: 'entry', id, parent }),
    decode: ({ id }) => [{ type: 'text', role: 'assistant', text: id }],
    usage: ({ call, output }) => usageEvents({ id: call, output }),
  });
  const report = newReport();
  for await (const { text } of foldMessages(events, { report })) expect(text).toBe('1\n\n2\n\n4');
  expect(distinctCalls(report.calls)).toEqual([
    { id: 'streamed', output: 9, timestamp: time },
    { id: 'rewound', output: 5, timestamp: time },
    { id: 'last', output: 7, timestamp: time },
  ]);
});

test('takes what is no count, and a cost of nothing, as not saved', () => {
  expect(usageEvents({ input: 3, cached: -1, output: 1.5, cost: 0 })).toEqual([{ type: 'usage', input: 3 }]);
  expect(usageEvents({ model: 'failed', input: 0, output: 0 })).toEqual([]);
  expect([sumOf(undefined, undefined), sumOf(2, undefined, 3)]).toEqual([undefined, 5]);
});
