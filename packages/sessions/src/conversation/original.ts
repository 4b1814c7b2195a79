import { type ContentEvent, type FoldedMessage, foldMessages, newReport, type ReadReport } from '@confer/adapter-kit';
import { messageOf } from '@confer/host';
import { maskSecrets } from '@confer/masking';
import { ConferError, type Detail, type Json, type ReadEvent } from '@confer/protocol';
import type { Original } from '../catalog/entry.js';
import { type Losses, lossesOf } from './losses.js';
import type { Rewind } from './reconcile.js';

const RUNS_SEARCH = /(?:^|[\s;&|("'`/])(?:vsearch|confer search) /;
const SEARCH_TOOL = /confer.*search/i;
const QUOTES_SEARCH = /=== \d+ (?:of \d+ )?matching (?:sessions?|results?) for /;

export interface Resume {
  checkpoint: Json;
  last: FoldedMessage;
  losses: Losses;
}

export interface OriginalOptions {
  resume?: Resume;
  mask?: boolean;
  /** Picks the details to keep. It sees them before they are masked. */
  wants?: (detail: Detail) => boolean;
}

/** One read of an agent's own record. All but `messages` is known only once they have been read to the end. */
export interface Reading {
  /** From index 0 or, where the read could resume, from the last message that was already known. */
  messages: AsyncGenerator<FoldedMessage>;
  report: ReadReport;
  resumed: boolean;
  losses: Losses;
  rewinds: Rewind[];
}

export function readOriginal(
  { reader, source }: Original,
  { resume, mask = true, wants }: OriginalOptions = {},
): Reading {
  const clean = mask ? maskSecrets : (text: string) => text;
  const cleanDetail = (detail: Detail): Detail => ({
    ...detail,
    name: detail.name && clean(detail.name),
    text: clean(detail.text.toWellFormed()),
  });

  async function* events(): AsyncGenerator<ReadEvent> {
    for await (const event of reader.events(source, { checkpoint: resume?.checkpoint, details: wants !== undefined })) {
      if (event.type === 'restart') reading.resumed = false;
      yield event;
    }
  }

  async function* messages(): AsyncGenerator<FoldedMessage> {
    let hasPrompt = false;
    try {
      const detail = wants && ((found: Detail) => (wants(found) ? cleanDetail(found) : undefined));
      const { report } = reading;
      for await (const message of foldMessages(events(), {
        report,
        continuing: resume?.last,
        clean,
        detail,
        flag: isEcho,
        onRewind({ from, until }, last) {
          const after = last && {
            index: last.index,
            role: last.role,
            timestamp: last.timestamp,
            length: last.text.length,
          };
          reading.rewinds.push({ from, until, after });
        },
      })) {
        hasPrompt ||= message.role === 'user' || message.index > 0;
        yield message;
      }
    } catch (cause) {
      if (ConferError.is(cause)) throw new ConferError('unreadable', cause.message, { hint: cause.hint, cause });
      throw new ConferError('unreadable', `cannot read ${source.path}: ${messageOf(cause)}`, { cause });
    }
    reading.losses = lossesOf(reading.report, hasPrompt, reading.resumed ? resume?.losses : undefined);
    if (reading.losses) reading.losses.gaps = reading.losses.gaps.map(maskSecrets);
  }

  const reading: Reading = {
    messages: messages(),
    report: newReport(),
    resumed: resume !== undefined,
    losses: undefined,
    rewinds: [],
  };
  return reading;
}

/** An earlier search holds the words of later ones, without being what they look for. */
function isEcho(event: ContentEvent): boolean {
  if (event.type === 'text') return QUOTES_SEARCH.test(event.text);
  return RUNS_SEARCH.test(event.text) || SEARCH_TOOL.test(event.name ?? '');
}
