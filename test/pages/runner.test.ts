import { expect, test } from 'vitest';
import { Comparer, screenText } from './output.js';
import { stepsOf, withOutputs } from './steps.js';

const FENCE = '```';
const page = `Text\n\n${FENCE}console\n$ cat > a <<'END'\n$ not a prompt\nEND\nserver$ one \\\n  two\nold\n${FENCE}\n`;

test('a command goes on over heredocs and backslashes, and its output can be rewritten', () => {
  const steps = stepsOf(page);
  expect(steps).toMatchObject([
    { machine: '', command: "cat > a <<'END'\n$ not a prompt\nEND", shown: '' },
    { machine: 'server', command: 'one \\\n  two', shown: 'old' },
  ]);
  expect(withOutputs(page, [{ ...steps[1], output: 'new' }])).toBe(page.replace('old', 'new'));
});

test.each([
  ['Jun 10  pi', '3d ago   pi', true],
  ['at 2026-06-10T09:00:00.000Z in 2s', 'at 2027-01-01T10:11:12.131Z in 14s', true],
  ['first\n...\nlast', 'first\na\nb\nlast', true],
  ['first\n...\nlast', 'first\na', false],
  ['first', 'first\nsecond', false],
  ['', 'a warning', false],
  ['3 matches', '4 matches', false],
  ['aaaa1111 aaaa1111', 'bbbb2222 bbbb2222', true],
  ['aaaa1111 aaaa1111', 'bbbb2222 cccc3333', false],
  ['2feead2c', 'bbbb2222', false],
  ['aaaa1111', '2feead2c', false],
])('%j against %j: %s', (shown, printed, matches) => {
  expect(new Comparer({}, (id) => id === '2feead2c').matches(shown, printed)).toBe(matches);
});

test('an id that a page has shown stands for the real one from then on', () => {
  const comparer = new Comparer();
  const rest = '-0000-4000-8000-000000000000';
  expect(comparer.matches(`id: aaaa1111${rest}`, `id: bbbb2222${rest}`)).toBe(true);
  expect(comparer.toActual('vflow status aaaa1111')).toBe('vflow status bbbb2222');
  expect(comparer.matches('on task-aaaa1111', 'on task-bbbb2222')).toBe(true);
  expect(comparer.matches('on task-aaaa1111', 'on task-cccc3333')).toBe(false);
});

test('an id may be shown short first, and whole later', () => {
  const comparer = new Comparer();
  const rest = '-0000-4000-8000-000000000000';
  expect(comparer.matches('aaaa1111', 'bbbb2222')).toBe(true);
  expect(comparer.matches(`aaaa1111${rest}`, `bbbb2222${rest}`)).toBe(true);
  expect(comparer.toActual(`aaaa1111 aaaa1111${rest}`)).toBe(`bbbb2222 bbbb2222${rest}`);
  expect(comparer.matches('cccc3333', 'bbbb2222')).toBe(false);
});

test('output that is rewritten keeps the ids of the page, so that its later steps agree', () => {
  const comparer = new Comparer();
  expect(comparer.updated('made aaaa1111', 'created bbbb2222 from cccc3333')).toBe('created aaaa1111 from cccc3333');
  expect(comparer.toActual('open aaaa1111')).toBe('open bbbb2222');
  expect(comparer.matches('dddd4444', 'cccc3333')).toBe(false);
});

test('colours and progress lines do not stay on the screen', () => {
  expect(screenText('\r\x1b[Kreading...\r\x1b[K\x1b[1mdone\x1b[0m \r\n')).toBe('done');
});
