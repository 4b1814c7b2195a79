import type { VNode } from 'preact';
import { useKept } from '../kept.js';
import { Footnotes, Notice, Waiting } from '../parts.js';
import { useQuery } from '../query.js';
import { Scroll } from '../scroll.js';
import { Code, CommandLine } from '../text/code.js';
import { Clipped } from '../text/plain.js';

const FIRST_LINES = 200;
/** Of more files than this, each starts folded. */
const MAX_OPEN_FILES = 30;

/** What `vflow diff` prints, file by file. */
export function Changes({ id, version }: { id: string; version: number }): VNode {
  const query = useQuery('workflowDiff', { workflow: id }, version);
  if (!query.data) return <Waiting query={query} />;
  const { diffs, warnings, truncated } = query.data;
  const changed = diffs.filter(({ text }) => text !== '');
  return (
    <Scroll id={`changes ${id}`} label="Changes">
      <div class="column">
        <Footnotes notes={warnings} />
        {changed.length === 0 && <Notice title="Nothing has been changed" />}
        {changed.map(({ branch, text }) => {
          const files = text.split(/\n(?=diff --git )/);
          return (
            <section key={branch} class="diff">
              <h2>{branch ?? 'In the directory where it was started'}</h2>
              {files.map((file) => (
                <File
                  key={nameOf(file)}
                  scope={`${id} ${branch}`}
                  text={file}
                  startsOpen={files.length <= MAX_OPEN_FILES}
                />
              ))}
            </section>
          );
        })}
        {truncated && <CommandLine purpose="this is only the start; to see all of it" line={`vflow diff ${id}`} />}
      </div>
    </Scroll>
  );
}

function File({ scope, text, startsOpen }: { scope: string; text: string; startsOpen: boolean }): VNode {
  const id = `diff ${scope} ${nameOf(text)}`;
  const [isOpen, setOpen] = useKept(id, startsOpen);
  const firstHunk = text.indexOf('\n@@');
  const hunks = firstHunk < 0 ? '' : text.slice(firstHunk + 1);
  const count = (sign: string): number => hunks.split(`\n${sign}`).length - 1;
  return (
    <details open={isOpen} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        <code>{nameOf(text)}</code> <span class="hljs-addition">+{count('+')}</span>{' '}
        <span class="hljs-deletion">−{count('-')}</span>
      </summary>
      {isOpen && (
        <Clipped id={id} text={text} lines={FIRST_LINES}>
          {(shown) => <Code text={shown} language="diff" copies={`${text}\n`} />}
        </Clipped>
      )}
    </details>
  );
}

function nameOf(file: string): string {
  const [header = ''] = file.split('\n', 1);
  return / "?b\/(.*?)"?$/.exec(header)?.[1] ?? header;
}
