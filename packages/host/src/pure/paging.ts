export interface Page {
  offset?: number;
  limit?: number;
}

/** `total` is needed where `all` holds only the first rows. */
export function pageOf<T>(
  all: readonly T[],
  page: Page,
  total = all.length,
): { items: T[]; nextOffset: number | null } {
  const { offset = 0, limit = Infinity } = page;
  return { items: all.slice(offset, offset + limit), nextOffset: nextOffsetOf(page, total) };
}

export function nextOffsetOf({ offset = 0, limit = Infinity }: Page, total: number): number | null {
  return offset + limit < total ? offset + limit : null;
}

/** Orders ISO times from the latest to the earliest, and then the missing ones. */
export function latestFirst(a: string | null | undefined, b: string | null | undefined): number {
  const first = a ?? '';
  const second = b ?? '';
  if (first === second) return 0;
  return first > second ? -1 : 1;
}
