// Markdown becomes elements directly. No HTML string is ever made, so none can be smuggled in.
import MarkdownIt, { type Token } from 'markdown-it';
import { type ComponentChild, h, type VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { Code } from './code.js';
import { countMarks, Marked, useHitWords } from './marks.js';
import { Clipped, Plain, type TextProps } from './plain.js';

const MAX_PARSED_CHARACTERS = 100_000;
/** The parser drops what is nested twice as deep, so such a text is shown as it is. */
const MAX_NESTING = 50;

const parser = new MarkdownIt({ linkify: true });
parser.linkify.set({ fuzzyLink: false });

/** An agent's prose: as Markdown or, when `isRaw`, as it was written. */
export function Prose({ isRaw, ...props }: TextProps & { isRaw: boolean }): VNode {
  return isRaw ? <Plain {...props} /> : <Clipped {...props}>{(shown) => <Markdown text={shown} />}</Clipped>;
}

export function RawSwitch({ isRaw, onChange }: { isRaw: boolean; onChange(isRaw: boolean): void }): VNode {
  return (
    <button type="button" class="quiet" aria-pressed={isRaw} onClick={() => onChange(!isRaw)}>
      Raw
    </button>
  );
}

function Markdown({ text }: { text: string }): VNode {
  const words = useHitWords();
  return useMemo(() => {
    const tokens = text.length <= MAX_PARSED_CHARACTERS ? parser.parse(text, {}) : undefined;
    const isParsed = tokens?.every(({ level }) => level < MAX_NESTING);
    if (tokens && isParsed && !hidesAny(words, text, tokens)) return <div class="prose">{elementsOf(tokens)}</div>;
    return (
      <p class="plain">
        <Marked text={text} />
      </p>
    );
  }, [text, words.join()]);
}

/** A search can find what Markdown does not show, such as a link's address, or words on both sides of a `*`. */
function hidesAny(words: readonly string[], text: string, tokens: Token[]): boolean {
  const shown = tokens.flatMap((token) => token.children ?? token).map(({ content }) => content);
  const isIn = (part: string, word: string): boolean => countMarks(part, [word]) > 0;
  return words.some((word) => isIn(text, word) && !isIn(shown.join('\0'), word));
}

/** The parser gives a flat list, in which one token opens an element and another closes it. */
function elementsOf(tokens: readonly Token[]): ComponentChild[] {
  const outer: { opening: Token; before?: Token; siblings: ComponentChild[] }[] = [];
  let children: ComponentChild[] = [];
  for (const [at, token] of tokens.entries()) {
    if (token.nesting === 1) {
      outer.push({ opening: token, before: tokens[at - 1], siblings: children });
      children = [];
      continue;
    }
    const parent = token.nesting === -1 ? outer.pop() : undefined;
    const element = parent ? containerOf(parent.opening, parent.before, children) : leafOf(token);
    children = parent?.siblings ?? children;
    children.push(element);
  }
  return children;
}

/** In talk about code, `__init__.py`, `2*3*4` and `src/*.ts` are far more common than emphasis in such places. */
function isFalseEmphasis({ type, markup }: Token, before: Token | undefined): boolean {
  if (type !== 'em_open' && type !== 'strong_open') return false;
  return markup === '__' || (before?.type === 'text' && /[\w/]$/.test(before.content));
}

function containerOf(opening: Token, before: Token | undefined, children: ComponentChild[]): ComponentChild {
  if (isFalseEmphasis(opening, before)) return [opening.markup, children, opening.markup];
  // The paragraphs of a tight list.
  if (opening.hidden) return children;
  if (opening.type === 'link_open') return outsideLink(String(opening.attrGet('href')), children);
  if (opening.type === 'heading_open') return <h3>{children}</h3>;
  if (opening.type === 'ordered_list_open') return <ol start={Number(opening.attrGet('start') ?? 1)}>{children}</ol>;
  return h(opening.tag, null, children);
}

function leafOf(token: Token): ComponentChild {
  const { type, content, info, children } = token;
  const text = <Marked text={content} />;
  switch (type) {
    case 'inline':
      return elementsOf(children ?? []);
    case 'fence':
    case 'code_block':
      return <Code text={content.replace(/\n$/, '')} language={info.trim().split(/\s/)[0]} />;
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
