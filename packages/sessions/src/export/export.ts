import { streamJson } from '@confer/host';
import type { Export, ExportInput } from '@confer/protocol';
import type { Context } from '../context.js';
import { streamSession } from '../operations.js';

export async function exportSession(context: Context, { format, ...input }: ExportInput): Promise<Export> {
  const transcript = await streamSession(context, input);
  const { warnings } = transcript;
  if (format === 'json') return { warnings, content: streamJson(transcript) };
  if (format === 'html') return { warnings, content: (await import('./html.js')).html(transcript) };
  return { warnings, content: (await import('./markdown.js')).markdown(transcript) };
}
