import type { Exchange } from '@confer/protocol';

/**
 * The log by `seq` or, unless every entry has one, by time. Ties keep their stored order,
 * and a retry never moves ahead of the entry that was stored first.
 */
export function inOrder(exchanges: readonly Exchange[]): readonly Exchange[] {
  let hasSeq = true;
  let isSorted = true;
  let previous = -Infinity;
  for (const { seq } of exchanges) {
    if (typeof seq !== 'number') hasSeq = false;
    else if (seq < previous) isSorted = false;
    else previous = seq;
  }
  if (hasSeq && isSorted) return exchanges;

  const firstAt = new Map<string, number>();
  let lastTime = 0;
  const placed = exchanges.map((exchange) => {
    // An entry with no readable time stays beside the one before it.
    lastTime = hasSeq ? 0 : Date.parse(exchange.timestamp ?? '') || lastTime;
    const own = hasSeq ? (exchange.seq as number) : lastTime;
    const identity = identityOf(exchange);
    const first = firstAt.get(identity) ?? own;
    firstAt.set(identity, first);
    return { exchange, at: Math.max(own, first) };
  });
  return placed.sort((a, b) => a.at - b.at).map(({ exchange }) => exchange);
}

export function identityOf(exchange: Exchange): string {
  return exchange.entryType === 'API'
    ? JSON.stringify([exchange.action, exchange.messageId])
    : JSON.stringify([exchange.formType, exchange.formId, exchange.submissionId ?? null]);
}
