import { isTooDeep, jsonOr, shorten } from '@confer/protocol/internal';

const MAX_SHOWN = 4000;

/** An answer as JSON where it is that, and a form of it that fits in a result. */
export function boundedBody(text: string): { whole: unknown; shown: unknown } {
  const start = shorten(text, MAX_SHOWN);
  const parsed = jsonOr(text, start);
  const whole = isTooDeep(parsed) ? start : parsed;
  return { whole, shown: text.length > MAX_SHOWN ? start : whole };
}

/** A request's body, or undefined as soon as it is past the limit. */
export async function bodyOf(incoming: Request, limit: number): Promise<Buffer | undefined> {
  if (Number(incoming.headers.get('content-length')) > limit) return undefined;
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  for await (const chunk of incoming.body?.values({ preventCancel: true }) ?? []) {
    bytes += chunk.length;
    if (bytes > limit) return undefined;
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
