import { judge, nextOf, replay } from '@confer/workflow';
import fc from 'fast-check';
import { expect, test } from 'vitest';

const MOVES = {
  'report executor': 2,
  'commit system': 8,
  'pass system': 8,
  'accept reviewer': 8,
  'finish planner': 8,
  'dispatch planner': 1,
  'dispatch reviewer': 1,
  'dispatch system': 1,
  'fail system': 1,
  'block executor': 1,
  'block system': 1,
  'resume owner': 3,
  // An editor's turn, which may or may not change the work.
  'recheck system': 1,
  'edit system': 2,
  // A pass that arrives late, and one that the executor gives itself.
  'late system': 1,
  'pass executor': 1,
};
const move = fc.oneof(...Object.entries(MOVES).map(([name, weight]) => ({ arbitrary: fc.constant(name), weight })));
const moves = fc.array(move, { minLength: 60, maxLength: 80 });

/**
 * Plays the moves against a world that knows only which version of the work lies in the directory, and which
 * versions the check and the reviewer have really passed. It calls `onCompleted` at each completion.
 */
function play({ reviewEnabled, hasCheck, isRepository }, names, onCompleted) {
  const config = { reviewEnabled };
  const definition = { id: 'w', ownerId: 'o', plannerId: 'p', prompt: 'x', config, verification: { hasCheck } };
  const world = { version: 0, examined: undefined, checked: new Set(), reviewed: new Set() };
  const commitOf = (version) => (isRepository ? `commit-${version}` : null);
  const handoffs = [];
  let run = replay(definition, handoffs);
  for (const name of ['dispatch planner', ...names]) {
    const [what, role] = name.split(' ');
    if (what === 'late' && !isRepository) continue;
    if (what === 'edit' || what === 'report') world.version++;
    const action = { edit: 'recheck', late: 'pass' }[what] ?? what;
    const version = { commit: world.version, late: world.examined - 1 }[what] ?? world.examined;
    const check = { command: 'test', exitCode: action === 'pass' ? 0 : 1, output: '' };
    const round = run.round + (action === 'dispatch' ? 1 : 0);
    handoffs.push({
      runId: 'w',
      messageId: name,
      action,
      role,
      by: role,
      round,
      text: '',
      at: '',
      commit: commitOf(version),
      check,
    });
    const before = run;
    run = replay(definition, handoffs);
    if (run.history.length === before.history.length) {
      // A refused report changed no file: the turn that would have is a recheck.
      if (what === 'report') world.version--;
      continue;
    }
    if (action === 'commit') world.examined = version;
    if (action === 'pass') world.checked.add(version);
    if (action === 'accept') world.reviewed.add(world.examined);
    if (action === 'finish') onCompleted(world);
    const next = nextOf({ ...run, executorId: 'e', reviewerId: 'r' });
    if (next && hasCheck) expect(judge(run, next.action, [next.role])).toHaveProperty('transition');
  }
}

test('no run completes unless its latest commit has passed its check and, with a review, its review', () => {
  const completions = new Map();
  const kinds = fc.record({ reviewEnabled: fc.boolean(), hasCheck: fc.boolean(), isRepository: fc.boolean() });
  const property = fc.property(kinds, moves, (kind, names) =>
    play(kind, names, ({ version, examined, checked, reviewed }) => {
      const key = JSON.stringify(kind);
      completions.set(key, (completions.get(key) ?? 0) + 1);
      expect(examined).toBe(version);
      if (kind.hasCheck) expect([...checked]).toContain(version);
      if (kind.reviewEnabled) expect([...reviewed]).toContain(version);
    }),
  );
  fc.assert(property, { seed: 16, numRuns: 400 });
  expect([...completions.values()].map((times) => times > 10)).toEqual(Array(8).fill(true));
});
