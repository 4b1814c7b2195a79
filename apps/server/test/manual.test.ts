import { test } from 'vitest';
import { followPage } from '../../../test/pages/follow.js';
import { addScript } from '../../../test/programs.js';

test('docs/serving.md', (context) =>
  followPage(context, 'docs/serving.md', {
    ports: [4780, 4781],
    prepare: ({ bin }) => addScript(bin, 'xdg-open', ''),
  }));
