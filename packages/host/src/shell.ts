// Commands that Confer suggests are pasted into a POSIX shell, or on Windows into PowerShell.
import { type Platform, thisPlatform } from './platform.js';

/** PowerShell takes the typographic single quotes for quotes too. */
const POWERSHELL_QUOTES = /['\u2018-\u201b]/g;
/** Without the backslash, so that Git Bash reads a quoted path in the same way. */
const POWERSHELL_PLAIN = /^[\w%+=:./-]+$/;
/** PowerShell drops `--`, stops parsing at `--%`, and splits `-a.b` and `-a:b`. */
const POWERSHELL_SWITCH = /^(--%?$|-[^-].*[.:]|--.*:$)/;
/** An id can look like a number, as `1234567d` or `12e45678` do, and would be passed on as its value. */
const POWERSHELL_NUMBER = /^[+-]?(0x[\da-f]+|0b[01]+|(\d+\.?\d*|\.\d+)(e[+-]?\d+)?)(u?[lsy]|[dnu])?([kmgtp]b)?$/i;
const SMALL_INTEGER = /^(0|[1-9]\d{0,8})$/;

/** A command line that the platform's shell splits back into exactly these words. */
export function shellLine(words: readonly string[], platform: Platform = thisPlatform): string {
  if (platform !== 'win32') return words.map(quoteForPosix).join(' ');
  const line = words.map(quoteForPowerShell).join(' ');
  // Without the call operator, a quoted program is only a text.
  return line.startsWith("'") ? `& ${line}` : line;
}

/** One line that goes to a folder, if there is one, and runs these commands, up to the first that fails. */
export function shellSteps(
  folder: string | undefined,
  commands: readonly (readonly string[])[],
  platform: Platform = thisPlatform,
): string {
  // Without -LiteralPath, brackets in a folder's name are a pattern.
  const changeFolder = platform === 'win32' ? ['cd', '-LiteralPath'] : ['cd'];
  const steps = folder === undefined ? commands : [[...changeFolder, folder], ...commands];
  const lines = steps.map((words) => shellLine(words, platform));
  if (platform !== 'win32') return lines.join(' && ');
  // The PowerShell that comes with Windows has no `&&`.
  return lines.reduceRight((rest, line) => `${line}; if ($?) { ${rest} }`);
}

function quoteForPosix(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

function quoteForPowerShell(word: string): string {
  const wouldChange = POWERSHELL_SWITCH.test(word) || (POWERSHELL_NUMBER.test(word) && !SMALL_INTEGER.test(word));
  if (POWERSHELL_PLAIN.test(word) && !wouldChange) return word;
  return `'${word.replace(POWERSHELL_QUOTES, '$&$&')}'`;
}
