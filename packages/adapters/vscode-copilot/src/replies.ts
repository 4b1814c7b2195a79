import { plainText, type ReadEvent, toolCall } from '@confer/adapter-kit';
import type { Part, Request, Round } from './records.js';

const LONE_FENCE = /^\s*`{3,}\w*\s*$/;
const BOOKKEEPING = new Set([
  'codeblockUri',
  'command',
  'confirmation',
  'elicitation',
  'elicitationSerialized',
  'mcpServersStarting',
  'prepareToolInvocation',
  'progressMessage',
  'progressTask',
  'progressTaskSerialized',
  'undoStop',
  'warning',
]);
const MAX_OUTPUT_DEPTH = 64;

/** The model's own rounds are saved once a reply is complete. Until then, and in older files, there is what was shown. */
export function replyEvents({ response, result }: Request): ReadEvent[] {
  const { toolCallRounds: rounds = [], toolCallResults: results = {} } = result?.metadata ?? {};
  const shown = shownEvents(response);
  if (rounds.length === 0) return shown;
  const hasThinking = rounds.some(({ thinking }) => thinking);
  const onlyShown = shown.filter(({ type }) => type === 'unknown' || (type === 'reasoning' && !hasThinking));
  return [...onlyShown, ...rounds.flatMap((round) => roundEvents(round, results))];
}

function roundEvents({ response = '', thinking, toolCalls }: Round, results: Record<string, unknown>): ReadEvent[] {
  const decoded: ReadEvent[] = [
    { type: 'reasoning', text: plainText(thinking?.text) },
    { type: 'text', role: 'assistant', text: response },
  ];
  for (const { id: callId = '', name, arguments: input } of toolCalls) {
    decoded.push(toolCall(name, input, { callId }));
    if (Object.hasOwn(results, callId)) decoded.push({ type: 'tool_result', callId, text: textsIn(results[callId]) });
  }
  return decoded;
}

/** A tool's output is spread over the leaves of a tree. */
function textsIn(node: unknown, depth = 0): string {
  if (typeof node !== 'object' || node === null || depth > MAX_OUTPUT_DEPTH) return '';
  const texts = Object.entries(node).map(([key, value]) => {
    if (typeof value !== 'string') return key === 'references' ? '' : textsIn(value, depth + 1);
    const lineBreak = 'lineBreakBefore' in node && node.lineBreakBefore ? '\n' : '';
    return key === 'text' || key === 'value' ? lineBreak + value : '';
  });
  return texts.join('');
}

/** A sentence is split around each file that it names, so adjacent texts are joined. */
function shownEvents(parts: Part[]): ReadEvent[] {
  const decoded: ReadEvent[] = [];
  for (const [at, part] of parts.entries()) {
    // An edit is shown as a code block, of which only the fences are text.
    if (LONE_FENCE.test(part.value ?? '') && [parts[at - 1], parts[at + 1]].some(isPartOfEdit)) continue;
    for (const event of partEvents(part)) {
      const previous = decoded.at(-1);
      if (event.type === 'text' && previous?.type === 'text') previous.text += event.text;
      else decoded.push(event);
    }
  }
  return decoded;
}

function isPartOfEdit(part: Part | undefined): boolean {
  return ['undoStop', 'codeblockUri', 'textEditGroup'].includes(part?.kind ?? '');
}

function partEvents(part: Part): ReadEvent[] {
  const { kind = 'markdownContent', value, content, inlineReference: reference, uri } = part;
  switch (kind) {
    case 'markdownContent':
    case 'markdownVuln':
      return [{ type: 'text', role: 'assistant', text: value ?? content ?? '' }];
    case 'inlineReference': {
      const path = reference?.path ?? reference?.uri?.path ?? '';
      return [
        { type: 'text', role: 'assistant', text: `\`${part.name ?? reference?.name ?? path.split('/').at(-1)}\`` },
      ];
    }
    case 'thinking':
      return [{ type: 'reasoning', text: value ?? '' }];
    case 'toolInvocationSerialized': {
      const input = part.toolSpecificData?.commandLine?.original ?? part.invocationMessage;
      return [toolCall(part.toolId, input, { callId: part.toolCallId })];
    }
    case 'textEditGroup':
    case 'notebookEditGroup': {
      const path = uri?.fsPath ?? uri?.path;
      return path ? [{ type: 'tool_result', text: `edited ${path}`, paths: [path] }] : [];
    }
    default:
      return BOOKKEEPING.has(kind) ? [] : [{ type: 'unknown', recordType: `part/${kind}` }];
  }
}
