import { escapeRegExp } from '@confer/host/pure';
import { createContext, type VNode } from 'preact';
import { useContext } from 'preact/hooks';

interface Marks {
  /** What a search found. */
  words: readonly string[];
  /** This is the text that the search led to, so none of the words may stay out of sight. */
  isHit?: boolean;
}

export const MarksContext = createContext<Marks>({ words: [] });

/** The words that have to be seen. */
export function useHitWords(): readonly string[] {
  const { words, isHit } = useContext(MarksContext);
  return isHit ? words : [];
}

export function Marked({ text, words }: { text: string; words?: readonly string[] }): VNode {
  const around = useContext(MarksContext);
  const pattern = patternOf(words ?? around.words);
  const pieces = pattern ? text.split(pattern) : [text];
  return <>{pieces.map((piece, at) => (at % 2 ? <mark key={at}>{piece}</mark> : piece))}</>;
}

export function countMarks(text: string, words: readonly string[]): number {
  const pattern = patternOf(words);
  return (pattern && text.match(pattern)?.length) ?? 0;
}

/** It has one group, so a split by it gives the marks at the odd places. */
export function patternOf(words: readonly string[]): RegExp | undefined {
  const longestFirst = words.filter(Boolean).toSorted((a, b) => b.length - a.length);
  return longestFirst.length > 0 ? new RegExp(`(${longestFirst.map(escapeRegExp).join('|')})`, 'gi') : undefined;
}
