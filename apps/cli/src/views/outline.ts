import { oneLine, pathFrom, shorten } from '@confer/host';
import type { Transcript } from '@confer/protocol';
import { callsOf, requestIn } from '@confer/protocol/internal';
import { cut, widthOf } from '../columns.js';
import type { Terminal } from '../terminal.js';
import { messageTime } from '../times.js';

const MAX_PROMPT_CHARACTERS = 200;
const FILES_NAMED = 8;

export interface Prompt {
  index: number;
  timestamp: string | null;
  /** Its start. */
  text: string;
  /** By the turn that answers it. */
  changedFiles: string[];
}

export async function* promptsOf({ messages, cwd }: Transcript): AsyncGenerator<Prompt> {
  let open: Prompt | undefined;
  for await (const message of messages) {
    const { index, role, timestamp, text } = message;
    if (role === 'user') {
      if (open) yield open;
      open = { index, timestamp, text: shorten(oneLine(requestIn(text)), MAX_PROMPT_CHARACTERS), changedFiles: [] };
    } else if (open) {
      const files = callsOf(message).flatMap(({ changedFiles }) => changedFiles);
      open.changedFiles = [...new Set(files.map((file) => pathFrom(cwd, file)))];
    }
  }
  if (open) yield open;
}

export async function printOutline(terminal: Terminal, transcript: Transcript): Promise<void> {
  const width = terminal.isInteractive ? terminal.size.columns : Infinity;
  const numberWidth = `#${transcript.total}`.length;
  for await (const { index, timestamp, text, changedFiles } of promptsOf(transcript)) {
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
