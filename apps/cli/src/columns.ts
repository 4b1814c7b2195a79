// Text by the columns that it takes on a screen: two for a wide character, and none for a combining one.
import { oneLine, withoutControls } from '@confer/host';
import truncatedWidth from 'fast-string-truncated-width';

export function widthOf(text: string): number {
  return truncatedWidth(text).width;
}

/** One line of at most `width` columns, ending in an ellipsis where it was cut. */
export function cut(text: string, width: number): string {
  return cutAsItIs(oneLine(withoutControls(text)), width);
}

/** `cut` for a text that is one line already, and whose spaces matter. */
export function cutAsItIs(line: string, width: number): string {
  if (width <= 0) return '';
  const { index, truncated } = truncatedWidth(line, { limit: width, ellipsis: '…', ellipsisWidth: 1 });
  return truncated ? `${line.slice(0, index)}…` : line;
}

export function padded(text: string, width: number): string {
  return text + ' '.repeat(Math.max(0, width - widthOf(text)));
}
