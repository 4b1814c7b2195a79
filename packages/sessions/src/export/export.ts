import type { Export, ExportInput, Transcript } from '@confer/protocol';
import type { Context } from '../context.js';
import { streamSession } from '../read.js';

export async function exportSession(context: Context, { format, ...input }: ExportInput): Promise<Export> {
  const transcript = await streamSession(context, input);
  const { warnings } = transcript;
  if (format === 'json') return { warnings, content: json(transcript) };
  if (format === 'html') return { warnings, content: (await import('./html.js')).html(transcript) };
  return { warnings, content: (await import('./markdown.js')).markdown(transcript) };
}

async function* json({ messages, ...head }: Transcript): AsyncGenerator<string> {
  yield `${JSON.stringify(head).slice(0, -1)},"messages":[`;
  let separator = '';
  for await (const message of messages) {
    yield separator + JSON.stringify(message);
    separator = ',';
  }
  yield ']}\n';
}
