// Draws docs/picker.svg from the real picker, on the demo history. It needs a build, and tmux.
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { newBench } from '../bench/harness.mjs';

const [COLUMNS, ROWS] = [96, 15];
const [CELL_WIDTH, CELL_HEIGHT, MARGIN] = [8.4, 19, 14];
const [BACKGROUND, FOREGROUND] = ['#161b22', '#e6edf3'];
const COLOURS = { 31: '#ff7b72', 32: '#7ee787', 33: '#e3b341', 36: '#79c0ff' };

const [width, height] = [COLUMNS * CELL_WIDTH + 2 * MARGIN, ROWS * CELL_HEIGHT + 2 * MARGIN].map(Math.round);
const shapes = runsOf(await capturePicker()).map(draw);
const font = 'font-family="ui-monospace,Menlo,Consolas,DejaVu Sans Mono,monospace" font-size="14"';
writeFileSync(
  join(import.meta.dirname, '../docs/picker.svg'),
  `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" ${font}>
<title>The picker, searching the sessions of several agents</title>
<rect width="100%" height="100%" rx="8" fill="${BACKGROUND}"/>
${shapes.join('\n')}
</svg>
`,
);

async function capturePicker() {
  const { scratch, home, bin, env } = newBench();
  const options = { cwd: home, env: { ...env, LANG: 'C.UTF-8', TZ: 'UTC' }, encoding: 'utf8' };
  const tmux = (...words) =>
    execFileSync('/usr/bin/tmux', ['-u', '-f', '/dev/null', '-S', join(scratch, 'tmux'), ...words], options);
  tmux('new-session', '-d', '-x', COLUMNS, '-y', ROWS, join(bin, 'confer'), 'pick', 'checkout', '--demo');
  async function waitFor(words) {
    for (let attempt = 0; attempt < 100; attempt++) {
      await setTimeout(200);
      const screen = tmux('capture-pane', '-p', '-e', '-N');
      if (screen.includes(words)) return screen;
    }
    throw new Error(`the picker did not show "${words}"`);
  }
  try {
    await waitFor('sessions in all projects');
    tmux('send-keys', 'Down');
    return await waitFor('Cards are stored');
  } finally {
    tmux('kill-server');
  }
}

/** The pieces of the screen that each have one style. A style lasts until the next escape code, also across lines. */
function runsOf(screen) {
  const runs = [];
  let [row, column, style] = [0, 0, {}];
  for (const [text, codes] of screen.matchAll(/\x1b\[([\d;]*)m|\n|[^\x1b\n]+/g)) {
    if (codes !== undefined) style = codes.split(';').map(Number).reduce(withCode, style);
    else if (text === '\n') [row, column] = [row + 1, 0];
    else {
      if (text.trim() || style.isChosen) runs.push({ row, column, text, ...style });
      column += text.length;
    }
  }
  return runs;
}

function withCode(style, code) {
  if (code === 0) return {};
  if (code === 1) return { ...style, isBold: true };
  if (code === 2) return { ...style, isDim: true };
  if (code === 7) return { ...style, isChosen: true };
  return code >= 30 && code <= 39 ? { ...style, colour: COLOURS[code] } : style;
}

function draw({ row, column, text, colour = FOREGROUND, isBold, isDim, isChosen }) {
  const x = (MARGIN + column * CELL_WIDTH).toFixed(1);
  const top = MARGIN + row * CELL_HEIGHT;
  const length = (text.length * CELL_WIDTH).toFixed(1);
  const bar = isChosen ? `<rect x="${x}" y="${top}" width="${length}" height="${CELL_HEIGHT}" fill="${colour}"/>` : '';
  const style = `fill="${isChosen ? BACKGROUND : colour}"${isBold ? ' font-weight="bold"' : ''}${isDim ? ' opacity=".6"' : ''}`;
  // Browsers collapse ordinary spaces in an SVG.
  const escaped = text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll(' ', '\u00a0');
  return `${bar}<text x="${x}" y="${top + 14}" textLength="${length}" ${style}>${escaped}</text>`;
}
