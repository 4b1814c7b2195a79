// What a value looks like, apart from where it stands.

const PIECES = /[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g;
const UNPRONOUNCEABLE = /^[^aeiouy]+$|[^aeiouyh]{5}|q[^ul]|[jvz][^aeiouyzw]|[^aeiouynbrd][jxz]|^x/i;
const ABBREVIATION =
  /^(?:id|db|to|of|is|in|on|by|my|js|jwt|str|ctx|cfg|src|tmp|pwd|sql|ssh|ssl|tls|html|xml|csrf|https?)$/i;
const JUDGED_CHARACTERS = 128;

/** Tells what a machine generated from the words that people put in names: `Zq7xWv9K` from `s3AccessKey`. */
export function looksRandom(value: string): boolean {
  const sample = value.slice(0, JUDGED_CHARACTERS);
  if (sample.length < 8 || !/[A-Za-z]/.test(sample)) return false;
  if (/^[\da-f-]{16,}$/i.test(sample)) return true;
  let inWords = 0;
  let inRest = 0;
  let numbers = 0;
  for (const piece of sample.match(PIECES) ?? []) {
    if (/^\d/.test(piece)) {
      // One number, however long, is usual in a name such as `Ed25519Key`.
      inRest += ++numbers === 1 ? 1 : piece.length + 1;
    } else if (isWord(piece)) inWords += piece.length;
    else inRest += piece.length;
  }
  return inRest >= 5 && inRest > inWords * 0.6;
}

function isWord(piece: string): boolean {
  return (piece.length >= 3 && !UNPRONOUNCEABLE.test(piece)) || ABBREVIATION.test(piece);
}

const PLACEHOLDERS = [
  // Templates and substitutions: ${NAME}, $(command), {{ name }}, {name}, #{name}, <name>, %NAME%, %s, $1
  /^\\*\$[{(]|\$\{\{?\s?[\w.]+|^\{\{|^<%|^#?\{[\w.[\]'"()!:]*\}|^<[^<>]*>|^<[a-z]+$|^\[[A-Za-z _-]*\]$/,
  /^%\w+%$|^%(?:\(\w+\))?[sdvq](?![A-Za-z\d])|^\$\d$|^__\w+__$|^@\w+@$/,
  // Left out or struck out
  /^[^\p{L}\p{N}]*$|\.\.\.|…|\*\*\*|•••|xxxx|(?:^|[_-])xxx$/iu,
  // Words that ask for a value
  /^(?:your|insert|enter|replace|put|paste)[ _-]|[_-]your[_-]|[ _-]here$|change[_-]?(?:me|this|it$)/i,
  /^(?:your[A-Z]|(?:redacted|masked|hidden|placeholder|example|dummy|todo|tbd)$)/i,
  // Keywords and settings
  /^(?:true|false|yes|no|on|off|null|nil|none|undefined|empty|unset|required|optional|include|omit|same-origin)$/i,
  // Where a secret store keeps it
  /^(?:op|vault|https?|file):\/\/|^(?:arn:aws|env|vault|keychain):/,
];
const VARIABLE = /^\\*\$(?:env:)?([A-Za-z_]\w*)(?:$|[:/.@$-])/;
const PATH =
  /^(?:~|\.{1,2}|[A-Za-z]:)?[/\\][\w.@ /\\-]*$|^[a-z._-]{3,}(?:\/[\w.-]+)+$|^[\w-]+\.(?:pem|key|json|txt|p12|env)$/;

/** Whether a value stands in for a secret, or says where one is, without being one. */
export function isPlaceholder(value: string): boolean {
  if (PLACEHOLDERS.some((pattern) => pattern.test(value))) return true;
  const variable = VARIABLE.exec(value)?.[1];
  if (variable) return /^[A-Z_]+\d?$|_/.test(variable) || !(looksRandom(variable) || /\d/.test(variable));
  return PATH.test(value) && !value.split(/[/\\]/).some((part) => part.length >= 12 && looksRandom(part));
}

const SECRET_WORD = /^(?:pass(?:word|wd|phrase)?|pwd|secret|token|(?:api|auth|private)?key|credential)s?$/i;

/** Whether `password`, `key` or the like is one of the words of a value, as in `hashedPassword` and not `monkey`. */
export function hasSecretWord(value: string): boolean {
  return value.match(PIECES)?.some((piece) => SECRET_WORD.test(piece)) ?? false;
}

/** Whether a value is only the word for what belongs there: `password`, `API_KEY`. */
export function isSecretName(value: string): boolean {
  return SECRET_WORD.test(value) || (/^[A-Z_]+$/.test(value) && hasSecretWord(value));
}

/** Whether a value talks about a secret, as messages and the names of fields do: `Wrong password`, `newPassword`. */
export function isLabel(value: string): boolean {
  const isWords = /^[a-z][A-Za-z]*$|^[A-Za-z]*[ _.:-][^\d]*$/.test(value);
  return isSecretName(value) || (isWords && hasSecretWord(value) && !looksRandom(value));
}

/** A value that stands where only a password can, such as after `curl -u name:`. */
export function isPassword(value: string): boolean {
  return value !== '' && !isPlaceholder(value) && !isSecretName(value);
}
