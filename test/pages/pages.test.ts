import { test } from 'vitest';
import { followPage } from './follow.js';

test('README.md', (context) => followPage(context, 'README.md'));
