// Markdown becomes elements directly. No HTML string is ever made, so none can be smuggled in.
import type { RootContent } from 'hast';
import { common, createLowlight } from 'lowlight';
import { lexer, type MarkedToken, type Token } from 'marked';
import type { ComponentChild, VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { Marked } from './parts.js';

/** Of a longer text, only this much is laid out until the reader asks. */
const FIRST_CHARACTERS = 12_000;
const MAX_PARSED_CHARACTERS = 100_000;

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
  const plain = (own: string): VNode => <Marked text={own} marks={marks} />;
  const all = (tokens: Token[]): ComponentChild[] => tokens.map((token) => draw(token as MarkedToken));
  const outside = (href: string, label: ComponentChild): ComponentChild =>
    /^(https?:\/\/|mailto:)/i.test(href) ? (
      <a href={href} target="_blank" rel="noreferrer noopener">
        {label}
      </a>
    ) : (
      <span title={href}>{label}</span>
    );

  function draw(token: MarkedToken): ComponentChild {
    switch (token.type) {
      case 'space':
        return null;
      case 'paragraph':
        return <p>{all(token.tokens)}</p>;
      case 'heading':
        return <h3>{all(token.tokens)}</h3>;
      case 'blockquote':
        return <blockquote>{all(token.tokens)}</blockquote>;
      case 'code':
        return <Code text={token.text} language={token.lang?.split(/\s/)[0]} marks={marks} />;
      case 'list': {
        const items = token.items.map((item, at) => <li key={at}>{all(item.tokens)}</li>);
        return token.ordered ? <ol start={Number(token.start)}>{items}</ol> : <ul>{items}</ul>;
      }
      case 'table':
        return (
          <table>
            <thead>
              <tr>
                {token.header.map((cell, at) => (
                  <th key={at}>{all(cell.tokens)}</th>
                ))}
              </tr>
            </thead>
            <tbody>
              {token.rows.map((row, line) => (
                <tr key={line}>
                  {row.map((cell, at) => (
                    <td key={at}>{all(cell.tokens)}</td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
        );
      case 'hr':
        return <hr />;
      case 'br':
        return <br />;
      case 'strong':
        return <strong>{all(token.tokens)}</strong>;
      case 'em':
        return <em>{all(token.tokens)}</em>;
      case 'del':
        return <del>{all(token.tokens)}</del>;
      case 'codespan':
        return <code>{plain(token.text)}</code>;
      case 'link':
        return outside(token.href, all(token.tokens));
      case 'image':
        return outside(token.href, `[image: ${token.text || token.href}]`);
      case 'escape':
        return token.text;
      case 'text':
        return token.tokens ? all(token.tokens) : plain(token.raw);
      default:
        return token.type === 'def' || (token.type === 'html' && token.block) ? (
          <p>{plain(token.raw.trimEnd())}</p>
        ) : (
          plain(token.raw)
        );
    }
  }

  // The parser is slow on long runs of its own signs, and gives up on very deep nesting.
  const isTame = text.length <= MAX_PARSED_CHARACTERS && !/(?:[>[(*_] ?){200}/.test(text);
  try {
    if (isTame) return all(lexer(text));
  } catch {
    // Shown as plain text.
  }
  return <p>{plain(text)}</p>;
}
