import { stoppedBy } from '@confer/adapter-kit';
import { oneLine, tail, withoutControls } from '@confer/host';
import { maskSecrets } from '@confer/masking';
import { ConferError } from '@confer/protocol';

const QUOTED_CHARACTERS = 600;
const TOO_LONG =
  /(prompt|input|request|message)( is)? too (long|large)|context[ _](length|window)|exceeds? the (max|limit)|maximum (prompt|context)|too many tokens|prompt budget/i;
const TOO_OLD =
  /(unknown|unrecognized|unexpected|invalid|unsupported) (option|flag|argument|feature|subcommand|config)|^\s*usage:|^Options:$/im;
const SIGNED_OUT =
  /\b(log|logged|sign|signed)[ -]?in\b|authenticat|unauthori[sz]ed|\b401\b|api[ _-]?key|credentials|no models? (available|selected|found)/i;

export const SUMMARY_HINT = 'have it summarized first: confer config set ask.summary.enabled true';

export function askFailed(message: string, hint?: string): ConferError {
  return new ConferError('ask_failed', message, { hint });
}

/** This agent cannot be used at all, so another may be. */
export class Unusable extends ConferError {
  constructor(message: string) {
    super('ask_failed', message);
  }
}

/** Tells from what a failed program printed whether it was the agent's fault or the request's. */
export function failureOf(kind: string, ending: string, printed: string, prompt: string): ConferError {
  // Some programs echo the prompt, whose words must not be taken for their own.
  const echoed = new Set(prompt.split('\n').map((line) => line.trim()));
  const own = withoutControls(printed)
    .split('\n')
    .filter((line) => !echoed.has(line.trim()))
    .join('\n');
  const text = oneLine(maskSecrets(own));
  const said = text ? `: ${tail(text, QUOTED_CHARACTERS)}` : '';
  if (TOO_LONG.test(own)) return askFailed(`the transcript is too long for ${kind}'s model${said}`, SUMMARY_HINT);
  if (stoppedBy(own)?.reason === 'limit') return new Unusable(`${kind} is at its rate or usage limit${said}`);
  if (TOO_OLD.test(own))
    return new Unusable(`${kind} refused the flags that make asking safe, and may be too old${said}`);
  if (SIGNED_OUT.test(own)) return new Unusable(`${kind} is not signed in${said}`);
  return askFailed(`${kind} ${ending}${said}`);
}
