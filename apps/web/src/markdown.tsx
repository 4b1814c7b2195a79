// Markdown becomes elements directly. No HTML string is ever made, so none can be smuggled in.
import type { RootContent } from 'hast';
import { common, createLowlight } from 'lowlight';
import MarkdownIt, { type Token } from 'markdown-it';
import { type ComponentChild, h, type VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { Marked } from './parts.js';

/** Of a longer text, only this much is laid out until the reader asks. */
const FIRST_CHARACTERS = 12_000;
const MAX_PARSED_CHARACTERS = 100_000;
/** The parser drops what is nested twice as deep, so such a text is shown as it is. */
const MAX_NESTING = 50;

const parser = new MarkdownIt({ linkify: true });
parser.linkify.set({ fuzzyLink: false });
const lowlight = createLowlight(common);

export function Markdown({ text, marks = [] }: { text: string; marks?: readonly string[] }): VNode {
  const [isWhole, setWhole] = useState(marks.length > 0);
  const shown = isWhole ? text : text.slice(0, FIRST_CHARACTERS);
  const content = useMemo(() => contentOf(shown, marks), [shown, marks.join()]);
  return (
    <div class="prose">
      {content}
      {shown.length < text.length && (
        <button type="button" onClick={() => setWhole(true)}>
          Show all {text.length.toLocaleString('en')} characters
        </button>
      )}
    </div>
  );
}

export function Code({
  text,
  language = '',
  marks = [],
}: {
  text: string;
  language?: string;
  marks?: readonly string[];
}): VNode {
  const isKnown =
    text.length < MAX_PARSED_CHARACTERS &&
    /^[\w+#-]+$/.test(language) &&
    language !== 'constructor' &&
    lowlight.registered(language);
  const draw = (node: RootContent): ComponentChild =>
    node.type === 'element' ? (
      <span class={String(node.properties.className).replaceAll(',', ' ')}>{node.children.map(draw)}</span>
    ) : (
      'value' in node && <Marked text={node.value} marks={marks} />
    );
  return (
    <pre>
      <code>
        {isKnown ? lowlight.highlight(language, text).children.map(draw) : <Marked text={text} marks={marks} />}
      </code>
    </pre>
  );
}

function contentOf(text: string, marks: readonly string[]): ComponentChild {
  const tokens = text.length <= MAX_PARSED_CHARACTERS ? parser.parse(text, {}) : undefined;
  if (tokens?.every(({ level }) => level < MAX_NESTING)) return elementsOf(tokens, marks);
  return (
    <p>
      <Marked text={text} marks={marks} />
    </p>
  );
}

/** The parser gives a flat list, in which one token opens an element and another closes it. */
function elementsOf(tokens: readonly Token[], marks: readonly string[]): ComponentChild[] {
  const outer: { opening: Token; siblings: ComponentChild[] }[] = [];
  let children: ComponentChild[] = [];
  for (const token of tokens) {
    if (token.nesting === 1) {
      outer.push({ opening: token, siblings: children });
      children = [];
      continue;
    }
    const parent = token.nesting === -1 ? outer.pop() : undefined;
    const element = parent ? containerOf(parent.opening, children) : leafOf(token, marks);
    children = parent?.siblings ?? children;
    children.push(element);
  }
  return children;
}

function containerOf(opening: Token, children: ComponentChild[]): ComponentChild {
  // The paragraphs of a tight list.
  if (opening.hidden) return children;
  if (opening.type === 'link_open') return outsideLink(String(opening.attrGet('href')), children);
  if (opening.type === 'heading_open') return <h3>{children}</h3>;
  if (opening.type === 'ordered_list_open') return <ol start={Number(opening.attrGet('start') ?? 1)}>{children}</ol>;
  return h(opening.tag, null, children);
}

function leafOf(token: Token, marks: readonly string[]): ComponentChild {
  const { type, content, info, children } = token;
  const text = <Marked text={content} marks={marks} />;
  switch (type) {
    case 'inline':
      return elementsOf(children ?? [], marks);
    case 'fence':
    case 'code_block':
      return <Code text={content.replace(/\n$/, '')} language={info.trim().split(/\s/)[0]} marks={marks} />;
    case 'code_inline':
      return <code>{text}</code>;
    case 'image':
      return outsideLink(String(token.attrGet('src')), `[image: ${content || token.attrGet('src')}]`);
    case 'softbreak':
      return '\n';
    case 'hardbreak':
      return <br />;
    case 'hr':
      return <hr />;
    default:
      return text;
  }
}

function outsideLink(href: string, label: ComponentChild): VNode {
  if (!/^(https?:\/\/|mailto:)/i.test(href)) return <span title={href}>{label}</span>;
  return (
    <a href={href} target="_blank" rel="noreferrer noopener">
      {label}
    </a>
  );
}
