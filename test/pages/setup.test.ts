import { test } from 'vitest';
import { followPage } from './follow.js';

const prepare = (machine) => machine.session('2feead2c-1').talk('Why a token bucket?', 'It allows bursts.');

test('docs/setup.md', (context) => followPage(context, 'docs/setup.md', { agents: ['claude', 'codex'], prepare }));
