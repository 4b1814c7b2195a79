// The commands in a page's `console` blocks, each with the output that the page shows for it.

const BLOCK = /^```console\n(.*?)^```$/gms;
/** `$ `, or `laptop$ ` where a page has several machines. */
const PROMPT = /^([a-z]*)\$ (.*)$/;
const HEREDOC = /<<\s*'?(\w+)'?/;

/** `start` and `end` say which of the page's lines, counted from 0, are the step's output. */
export function stepsOf(page) {
  return [...page.matchAll(BLOCK)].flatMap(({ 1: block, index }) => {
    const firstLine = page.slice(0, index).split('\n').length;
    return stepsOfBlock(block.split('\n').slice(0, -1), firstLine);
  });
}

function stepsOfBlock(lines, firstLine) {
  const steps = [];
  for (let at = 0; at < lines.length; ) {
    const [, machine, firstPart] = PROMPT.exec(lines[at]) ?? [];
    if (firstPart === undefined) throw new Error(`line ${firstLine + at + 1} should start with a prompt: ${lines[at]}`);
    const start = endOfCommand(lines, at);
    let end = start;
    while (end < lines.length && !PROMPT.test(lines[end])) end++;
    steps.push({
      machine,
      command: [firstPart, ...lines.slice(at + 1, start)].join('\n'),
      shown: lines.slice(start, end).join('\n').trimEnd(),
      start: firstLine + start,
      end: firstLine + end,
    });
    at = end;
  }
  return steps;
}

/** A command goes on after a backslash, and to the end of its heredoc. */
function endOfCommand(lines, first) {
  let last = first;
  while (lines[last].endsWith('\\')) last++;
  const [, marker] = HEREDOC.exec(lines[last]) ?? [];
  if (!marker) return last + 1;
  if (!lines.includes(marker, last)) throw new Error(`the heredoc ${marker} has no end`);
  return lines.indexOf(marker, last) + 1;
}

/** The page with other outputs for some of its steps. */
export function withOutputs(page, changes) {
  const lines = page.split('\n');
  for (const { start, end, output } of changes.toSorted((a, b) => b.start - a.start))
    lines.splice(start, end - start, ...(output === '' ? [] : [output]));
  return lines.join('\n');
}
