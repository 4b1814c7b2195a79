import { test } from 'vitest';
import { followPage } from './follow.js';

function prepare(machine) {
  machine.session('7f3c2a10-1', { cwd: 'C:\\Users\\Ana\\Shop' }).talk('The cart total is off by a cent', 'Rounding.');
  machine.session('b81d44e6-1', { cwd: '/Users/ana/blog' }).talk('A feed for the blog', 'Added.');
}

test('docs/platforms.md', (context) => followPage(context, 'docs/platforms.md', { prepare }));
