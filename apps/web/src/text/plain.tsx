import { withoutControls } from '@confer/host/pure';
import type { ComponentChild, VNode } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { useKept } from '../kept.js';
import { plural } from '../wording.js';
import { countMarks, Marked, useHitWords } from './marks.js';

const FIRST_CHARACTERS = 12_000;
/** Where a text is cut to some lines, a very long one counts as several. */
const CHARACTERS_PER_LINE = 160;

export interface TextProps {
  /** Under this, it is kept whether the reader has asked for all of it. */
  id: string;
  text: string;
  /** How many lines show until then. */
  lines?: number;
}

/** Text just as it was written. */
export function Plain(props: TextProps): VNode {
  return (
    <Clipped {...props}>
      {(shown) => (
        <p class="plain">
          <Marked text={shown} />
        </p>
      )}
    </Clipped>
  );
}

/** Lays out only the start of a long text, unless the reader asks or a search has found something in the rest. */
export function Clipped({
  id,
  text,
  lines,
  children: draw,
}: TextProps & { children(shown: string): ComponentChild }): VNode {
  const [wantsAll, setWantsAll] = useKept(`whole ${id}`, false);
  const words = useHitWords();
  const { whole, start, isClipped } = useMemo(() => {
    const whole = withoutControls(text);
    const start = startOf(whole, lines);
    const hidesHit = countMarks(whole, words) > countMarks(start, words);
    return { whole, start, isClipped: start.length < whole.length && !hidesHit };
  }, [text, lines, words.join()]);

  // Someone who watches a text being written must see what is added.
  const firstLength = useRef(text.length);
  useLayoutEffect(() => {
    if (isClipped && !lines && text.length > firstLength.current) setWantsAll(true);
  }, [text]);

  const lineCount = isClipped ? whole.split('\n').length : 0;
  const size = lines && lineCount > lines ? plural(lineCount, 'line') : plural(whole.length, 'character');
  return (
    <div class="text">
      {draw(isClipped && !wantsAll ? start : whole)}
      {isClipped && (
        <button type="button" class="quiet" onClick={() => setWantsAll(!wantsAll)}>
          {wantsAll ? 'Show less' : `Show all ${size}`}
        </button>
      )}
    </div>
  );
}

function startOf(text: string, lines: number | undefined): string {
  const first = text.slice(0, lines ? lines * CHARACTERS_PER_LINE : FIRST_CHARACTERS);
  return first
    .split('\n', lines)
    .join('\n')
    .replace(/[\ud800-\udbff]$/, '');
}
