import { test } from 'vitest';
import { ANSWERS, NOTES_APP, ROUNDING } from './cues.js';
import { followPage } from './follow.js';

const agents = ['claude', 'codex'];

test('find a past decision', (context) =>
  followPage(context, 'docs/walkthroughs/past-decision.md', { agents, cues: ANSWERS }));

test('switch agents', (context) =>
  followPage(context, 'docs/walkthroughs/switching-agents.md', { agents, cues: NOTES_APP }));

test('a reviewed, checked and merged change', (context) =>
  followPage(context, 'docs/walkthroughs/reviewed-change.md', { agents, cues: ROUNDING }));
