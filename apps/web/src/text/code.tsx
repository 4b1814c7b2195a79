import type { Command } from '@confer/protocol/internal';
import type { RootContent } from 'hast';
import { common, createLowlight } from 'lowlight';
import type { ComponentChild, VNode } from 'preact';
import { useContext, useEffect, useMemo, useState } from 'preact/hooks';
import { capitalized } from '../wording.js';
import { countMarks, Marked, MarksContext } from './marks.js';

const MAX_COLOURED_CHARACTERS = 100_000;
const CONFIRMATION_MS = 2000;

const lowlight = createLowlight(common);

/** `copies` is what its button copies, where that is not the text as it shows. */
export function Code({
  text,
  language = '',
  copies = text,
}: {
  text: string;
  language?: string;
  copies?: string;
}): VNode {
  const { words } = useContext(MarksContext);
  // Colours would cut a marked word into pieces.
  const hasMarks = countMarks(text, words) > 0;
  const coloured = useMemo(() => (hasMarks ? undefined : colour(text, language)), [text, language, hasMarks]);
  return (
    <div class="code" data-marked={String(hasMarks)}>
      <pre>
        <code>{coloured ?? <Marked text={text} />}</code>
      </pre>
      <Copy text={copies} />
    </div>
  );
}

export function CommandLine({ purpose, line }: Command): VNode {
  return (
    <div class="command">
      <span>{capitalized(purpose)}</span>
      <Code text={line} />
    </div>
  );
}

function Copy({ text }: { text: string }): VNode {
  const [outcome, setOutcome] = useState<string>();
  useEffect(() => {
    const timer = outcome ? setTimeout(() => setOutcome(undefined), CONFIRMATION_MS) : undefined;
    return () => clearTimeout(timer);
  }, [outcome]);
  return (
    <button
      type="button"
      class="copy"
      aria-live="polite"
      onClick={() => setOutcome(copy(text) ? 'Copied' : 'Not copied')}
    >
      {outcome ?? 'Copy'}
    </button>
  );
}

/** `navigator.clipboard` is missing from a page that comes over plain HTTP from another machine. This way works on all. */
function copy(text: string): boolean {
  function fill(event: ClipboardEvent): void {
    event.preventDefault();
    event.clipboardData?.setData('text/plain', text);
  }
  document.addEventListener('copy', fill);
  const isCopied = document.execCommand('copy');
  document.removeEventListener('copy', fill);
  return isCopied;
}

function colour(text: string, language: string): ComponentChild[] | undefined {
  const isKnown = /^[\w+#-]+$/.test(language) && language !== 'constructor' && lowlight.registered(language);
  if (!isKnown || text.length > MAX_COLOURED_CHARACTERS) return undefined;
  return lowlight.highlight(language, text).children.map(draw);
}

function draw(node: RootContent): ComponentChild {
  if (node.type !== 'element') return 'value' in node && node.value;
  return <span class={String(node.properties.className).replaceAll(',', ' ')}>{node.children.map(draw)}</span>;
}
