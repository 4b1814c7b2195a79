import { test } from 'vitest';
import { SECRET } from '../claude-history.js';
import { followPage } from './follow.js';

function prepare(machine, name) {
  if (name !== 'laptop') return;
  machine
    .session('7f3c2a10-5b1e-4c0a-9d53-7a1e0c44b8f1', { cwd: '/work/shop' })
    .talk(
      `The cart is a cent off on staging. Its key is ${SECRET}`,
      'Each line was rounded by itself. I moved the rounding to the sum, as the payment provider does.',
    )
    .named('Cart totals');
  machine.session('2b9e6d44-0c7a-4e19-b6d1-08f7a3c5e2d4', { cwd: '/work/diary' }).talk('Rounding off the week');
}

test.for(['docs/walkthroughs/team.md', 'docs/teams.md'])('%s', (page, context) =>
  followPage(context, page, { ports: [4780], prepare }),
);
