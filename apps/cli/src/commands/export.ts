import { type FileHandle, open, rm } from 'node:fs/promises';
import { extname } from 'node:path';
import { reasonOf } from '@confer/host';
import { ConferError, type ExportInput } from '@confer/protocol';
import { defineCommand, usageError } from '../command.js';
import { latestFlag, referenceOf } from '../references.js';
import { contentFlags, contentOf, demoFlag, ignoredWindowFlags, windowFlags, windowOf } from '../shared-flags.js';

type Format = ExportInput['format'];
const FORMATS = new Map<string, Format>([
  ['markdown', 'markdown'],
  ['md', 'markdown'],
  ['json', 'json'],
  ['html', 'html'],
  ['htm', 'html'],
]);

export const exportCommand = defineCommand({
  usage: ['<session> [--format markdown|json|html] [--output FILE]'],
  flags: {
    format: {
      type: 'string',
      value: 'FORMAT',
      about: "markdown, json or html; by default the file's extension, else markdown",
    },
    output: { type: 'string', short: 'o', value: 'FILE', about: 'Write to this new file instead of stdout' },
    ...latestFlag,
    ...windowFlags,
    ...contentFlags,
    ...demoFlag,
  },
  maxWords: 1,
  examples: ['confer export "rate limits" > rate-limits.md', 'confer export 2feead2c --tools -o session.html'],
  async run(call) {
    const { flags, confer, terminal } = call;
    const file = flags.output === '-' ? undefined : flags.output;
    const format = formatOf(flags.format, file, flags.json);
    if (flags.json && !file && format !== 'json')
      throw usageError(`--json needs --output to go with --format ${flags.format}`);
    terminal.warn(ignoredWindowFlags(flags));
    const session = await referenceOf(call);
    const { warnings, content } = await confer.exportSession({
      session,
      format,
      ...windowOf(flags),
      ...contentOf(flags),
    });
    terminal.warn(warnings);

    if (file) {
      await save(file, content);
      if (flags.json) return terminal.json({ file, format, warnings });
      // A name such as `notes.pdf` promises something else.
      const isNamedSo = FORMATS.get(extensionOf(file)) === format;
      return terminal.note(isNamedSo ? `wrote ${file}` : `wrote ${file}, as ${format}`);
    }
    for await (const piece of content) {
      if (format === 'json') terminal.jsonText(piece);
      else terminal.write(piece);
    }
  },
});

function formatOf(named: string | undefined, file: string | undefined, json = false): Format {
  if (named === undefined) return FORMATS.get(extensionOf(file)) ?? (json ? 'json' : 'markdown');
  const format = FORMATS.get(named.toLowerCase());
  if (format) return format;
  throw usageError(`--format takes markdown, json or html, not "${named}"`);
}

function extensionOf(file = ''): string {
  return extname(file).slice(1).toLowerCase();
}

/** Never overwrites, and leaves no half of a file behind. */
async function save(file: string, content: AsyncIterable<string>): Promise<void> {
  let handle: FileHandle | undefined;
  try {
    handle = await open(file, 'wx', 0o600);
    for await (const piece of content) await handle.writeFile(piece);
  } catch (cause) {
    if (handle) await rm(file);
    if (ConferError.is(cause)) throw cause;
    const exists = (cause as NodeJS.ErrnoException).code === 'EEXIST';
    const hint = exists
      ? 'choose another name, or delete the file first'
      : 'choose a folder that exists and that you can write';
    throw new ConferError('unavailable', `cannot write ${file}: ${reasonOf(cause)}`, { hint, cause });
  } finally {
    await handle?.close();
  }
}
