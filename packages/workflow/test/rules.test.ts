import { judge, nextOf, replay } from '@confer/workflow';
import fc from 'fast-check';
import { expect, test } from 'vitest';

const ACTIONS = [
  'dispatch',
  'report',
  'accept',
  'finish',
  'block',
  'resume',
  'stop',
  'propose',
  'confirm',
  'integrate',
];
const ROLES = ['owner', 'planner', 'executor', 'reviewer', 'system'];
const USUAL = [
  ['dispatch', 'planner'],
  ['dispatch', 'reviewer'],
  ['report', 'executor'],
  ['accept', 'reviewer'],
  ['finish', 'planner'],
  ['block', 'executor'],
  ['resume', 'owner'],
];
const move = fc.oneof(
  { arbitrary: fc.constantFrom(...USUAL), weight: 5 },
  { arbitrary: fc.tuple(fc.constantFrom(...ACTIONS), fc.constantFrom(...ROLES)), weight: 1 },
);
const steps = fc.array(fc.tuple(move, fc.constantFrom(0, 0, 0, 0, 0, 0, 1, -1)), { minLength: 20, maxLength: 80 });

/** The rules as a person would say them, with no table: it knows only what has happened. */
function newModel(hasReview) {
  const facts = { round: 0, reported: false, passed: false, blocked: false, ended: null };
  const isUnderReview = () => hasReview && facts.reported && (facts.blocked || !facts.passed);
  const isCleared = () => facts.reported && (!hasReview || facts.passed);
  const rules = {
    'dispatch planner': [
      () => facts.round === 0 || facts.blocked || isCleared(),
      () => ({ round: facts.round + 1, reported: false, passed: false }),
    ],
    'dispatch reviewer': [isUnderReview, () => ({ round: facts.round + 1, reported: false, passed: false })],
    'report executor': [() => facts.round > 0, () => ({ reported: true, passed: false })],
    'accept reviewer': [isUnderReview, () => ({ passed: true })],
    'finish planner': [isCleared, () => ({ ended: 'completed' })],
    'block reviewer': [isUnderReview, () => ({ blocked: true, passed: false })],
    'resume owner': [() => facts.blocked, () => ({})],
  };
  for (const role of ['planner', 'executor', 'system'])
    rules[`block ${role}`] = [() => true, () => ({ blocked: true })];
  for (const role of ROLES) rules[`stop ${role}`] = [() => true, () => ({ ended: 'stopped' })];
  return {
    facts,
    take(action, role) {
      const [isAllowed, changes] = rules[`${action} ${role}`] ?? [];
      if (facts.ended || !isAllowed?.()) return false;
      Object.assign(facts, { blocked: false }, changes());
      return true;
    },
  };
}

test('random moves by random roles agree with the model, and none completes without a passed report', () => {
  let completions = 0;
  const property = fc.property(fc.boolean(), steps, (reviewEnabled, moves) => {
    const definition = { id: 'w', ownerId: 'owner', plannerId: 'planner', prompt: 'x', config: { reviewEnabled } };
    const model = newModel(reviewEnabled);
    const handoffs = [];
    let run = replay(definition, handoffs);
    for (const [[action, role], slip] of moves) {
      const round = model.facts.round + (action === 'dispatch' ? 1 : 0) + slip;
      handoffs.push({ runId: 'w', messageId: `${handoffs.length}`, action, role, by: role, round, text: 'x', at: '' });
      const recorded = run.history.length + Number(slip === 0 && model.take(action, role));
      run = replay(definition, handoffs);
      expect(run.history.length, `${action} by the ${role}`).toBe(recorded);
      const next = nextOf({ ...run, executorId: 'executor', reviewerId: 'reviewer' });
      expect(next === null).toBe(model.facts.ended !== null);
      if (next) expect(judge(run, next.action, [next.role])).toHaveProperty('transition');
    }
    if (run.state !== 'completed') return;
    completions++;
    const story = run.history.map(({ action }) => action).filter((action) => !['block', 'resume'].includes(action));
    expect(story.join(' ')).toMatch(reviewEnabled ? /report( accept)+ finish$/ : /report finish$/);
  });
  fc.assert(property, { seed: 5, numRuns: 500 });
  expect(completions).toBeGreaterThan(100);
});
