import type { CheckView, Timeline } from '@confer/protocol';
import { branchCommands, branchText, isMergeable, verdictText } from '@confer/protocol/internal';
import type { VNode } from 'preact';
import { useKept } from '../kept.js';
import { Code, CommandLine } from '../text/code.js';
import { Prose, RawSwitch } from '../text/markdown.js';
import { Clipped } from '../text/plain.js';

/** What has come of the work so far: its report, its check, its review and its branches. */
export function Outcome({ timeline: { run, report, worktrees } }: { timeline: Timeline }): VNode | null {
  const id = `report ${run.id}`;
  const [isRaw, setRaw] = useKept(`raw ${id}`, false);
  const isFinal = report !== null;
  if (!isFinal && !run.check && worktrees.length === 0) return null;

  const title = isFinal ? 'Final report' : 'The work so far';
  const review = run.review ? verdictText(run.review) : report?.caveat;
  const commands = isMergeable(run) ? branchCommands(run.id, worktrees) : [];
  return (
    <section class="card" data-tone={isMergeable(run) ? 'good' : 'none'} aria-label={title}>
      <header>
        <h2>{title}</h2>
        {report && <RawSwitch isRaw={isRaw} onChange={setRaw} />}
      </header>
      {report && <Prose id={id} text={report.text} isRaw={isRaw} />}
      <dl class="facts">
        <dt>Check</dt>
        <dd>{run.check ? <Check id={run.id} check={run.check} /> : 'None was asked for.'}</dd>
        {review && <dt>Review</dt>}
        {review && <dd>{review}</dd>}
        <dt>Branch</dt>
        <dd>
          {worktrees.length === 0 && 'None: the work is in the directory where it was started.'}
          {worktrees.map((worktree) => (
            <p key={worktree.branch}>
              <code>{worktree.branch}</code>
              {branchText(worktree)}
              {worktree.warnings.map((warning) => (
                <span key={warning} class="warning">
                  {warning}
                </span>
              ))}
            </p>
          ))}
        </dd>
      </dl>
      {commands.map((command) => (
        <CommandLine key={command.line} {...command} />
      ))}
    </section>
  );
}

function Check({ id, check }: { id: string; check: CheckView }): VNode {
  const { command, exitCode, output } = check;
  return (
    <>
      <p>
        {verdictText(check)}
        {exitCode ? `, with exit code ${exitCode}` : ''}
      </p>
      {command && <Code text={command} />}
      {output && <span class="meta">The end of what it printed</span>}
      {output && (
        <Clipped id={`check ${id}`} text={output} lines={10}>
          {(shown) => <Code text={shown} copies={output} />}
        </Clipped>
      )}
    </>
  );
}
