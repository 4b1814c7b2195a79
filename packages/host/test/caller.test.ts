import { callerOf } from '@confer/host';
import { expect, test } from 'vitest';

const agents = [
  { kind: 'okapi', integrate: { sessionVariable: 'OKAPI_CHAT', markerVariables: ['OKAPI'] } },
  { kind: 'fork', integrate: { markerVariables: ['FORK'], borrowedVariables: ['OKAPI'] } },
  { kind: 'reader' },
];

test.for([
  [{}, undefined],
  [{ OKAPI: '1', OKAPI_CHAT: '' }, { kind: 'okapi' }],
  [{ OKAPI_CHAT: 'c41f' }, { kind: 'okapi', id: 'c41f' }],
  [{ OKAPI: '1', FORK: '1' }, { kind: 'fork' }],
  [{ OKAPI_CHAT: 'c41f', FORK: '1' }, undefined],
])('with the variables %j, the caller is %j', ([env, expected]) => {
  expect(callerOf(agents, { home: '', env })).toEqual(expected);
});
