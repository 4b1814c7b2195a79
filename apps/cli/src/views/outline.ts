import { oneLine } from '@confer/host';
import type { PromptList } from '@confer/protocol';
import { cut, widthOf } from '../columns.js';
import type { Terminal } from '../terminal.js';
import { messageTime } from '../times.js';

const FILES_NAMED = 8;

export async function printOutline(terminal: Terminal, { prompts, total }: PromptList): Promise<void> {
  const width = terminal.isInteractive ? terminal.size.columns : Infinity;
  const numberWidth = `#${total}`.length;
  for (const { index, timestamp, text, changedFiles } of prompts) {
    const number = `#${index}`.padEnd(numberWidth);
    const time = timestamp ? `  ${messageTime(timestamp, terminal.isInteractive)}  ` : '  ';
    const room = width - number.length - time.length;
    // The prompt has the first claim on half of the line.
    const files = filesWithin(changedFiles, Math.max(room / 2, room - widthOf(text)));
    terminal.spans([
      { text: number, style: 'accent' },
      { text: time, style: 'dim' },
      { text: cut(text, room - widthOf(files)) },
      { text: files, style: 'good' },
    ]);
    if (!(await terminal.wantsMore())) return;
  }
}

function filesWithin(files: string[], width: number): string {
  if (files.length === 0) return '';
  const bare = files.map((file) => file.split(/[\\/]/).at(-1) ?? file);
  for (let shown = Math.min(files.length, FILES_NAMED); shown > 0; shown--) {
    const more = files.length > shown ? ` +${files.length - shown}` : '';
    const texts = [files, bare].map((names) => `  → ${oneLine(names.slice(0, shown).join(', '))}${more}`);
    const fitting = texts.find((text) => widthOf(text) <= width);
    if (fitting) return fitting;
  }
  return `  → +${files.length}`;
}
