import { REDACTED } from '@confer/protocol/internal';

/** Tokens that their issuers give a prefix. */
const PREFIXED = [
  String.raw`sk-(?:ant|proj|svcacct|admin|or)-[\w-]{16,}`,
  String.raw`sk-(?=[\w-]{0,40}[A-Z\d])(?:\w{1,12}-){0,3}\w{20}[\w-]*`,
  String.raw`(?:xai-|gsk_|pplx-|hf_|r8_|npm_|whsec_|do[por]_v1_|shp(?:at|ss|ca)_|lin_api_|ntn_|sbp_)[A-Za-z\d]{20}\w*`,
  String.raw`(?:gh[pousr]_|github_pat_)\w{20,}`,
  String.raw`(?:glpat-|pypi-Ag|GOCSPX-|nvapi-|ya29\.|confer_(?=[\w-]{43}))[\w-]{16,}(?:\.[\w-]{8,})*`,
  String.raw`[sr]k_(?:live|test)_\w{16,}`,
  String.raw`(?:xox[abeprs]|xapp)-[\w-]{10,}`,
  String.raw`AIza[\w-]{30,}`,
  String.raw`A(?:KIA|SIA)[A-Z\d]{16}\b`,
  String.raw`SG\.[\w-]{16,64}\.[\w-]{16,}`,
  String.raw`AGE-SECRET-KEY-1[A-Z\d]{20,}`,
  String.raw`eyJ[\w-]{8,2048}\.[\w-]{8,16384}\.[\w-]*`,
];

// A token may follow an escape that is still written out, as in "\nsk-..." or a colour code.
const TOKEN_START = String.raw`(?<=^|[^A-Za-z\d]|\\[nrt]|%[\dA-F]{2}|\[[\d;]{0,12}m)`;
const SECRET_NAME = `(?:api[_-]?key|access[_-]?key|private[_-]?key|account[_-]?key|secret(?:[_-]?key)?|token|passw(?:or)?d|pwd)`;

interface Rule {
  /** A cheap test that spares most text the pattern. */
  hint: RegExp;
  /** Group 1, where there is one, is kept and the rest is masked. */
  pattern: RegExp;
  applies?(secret: string, kept: string): boolean;
}

const RULES: Rule[] = [
  {
    // A key that was cut off has no end line, so it runs as far as text that looks like a key does.
    hint: /PRIVATE KEY/,
    pattern:
      /()-----BEGIN [A-Z\d ]{0,24}PRIVATE KEY(?: BLOCK)?-----(?:(?:(?!-----)[\s\S]){0,16384}-----END [A-Z\d ]{0,24}PRIVATE KEY(?: BLOCK)?-----|(?:(?:\s|\\[nr]){1,16}[A-Za-z\d+/=]{16,}){0,512})/g,
  },
  {
    hint: new RegExp(PREFIXED.join('|')),
    pattern: new RegExp(`()(?=[sxgphrndwlyAGSec])${TOKEN_START}(?:${PREFIXED.join('|')})`, 'g'),
  },
  { hint: /:\/\//, pattern: /(:\/\/)(?:[^\s/:@"'<>]{0,256}:[^\s/"'<>]{1,512}|[^\s/:@"'<>]{20,512})(?=@[\w[])/g },
  { hint: /hooks/, pattern: /(hooks\.slack\.com\/services\/|discord(?:app)?\.com\/api\/webhooks\/)[\w/-]{20,}/g },
  {
    hint: /bearer|authorization/i,
    pattern: /(\bbearer |authorization\\?["']?: ?\\?["']?(?:basic|token) )[\w.~+/-]{12,}=*/gi,
    applies: (secret, kept) => /\d/.test(secret) || /authorization/i.test(kept) || secret.length >= 32,
  },
  {
    hint: /[:=]/,
    pattern: new RegExp(String.raw`(${SECRET_NAME}\\?["']? {0,4}[:=] {0,4}\\?["']?)[^\s"'\`,;&<>()[\]{}\\]{8,}`, 'gi'),
    applies: looksLikeSecretValue,
  },
];

/** Replaces provider keys, tokens, private keys, URL credentials and assigned secrets with `[redacted]`. */
export function maskSecrets(text: string): string {
  let masked = text;
  for (const { hint, pattern, applies } of RULES) {
    if (!hint.test(masked)) continue;
    masked = masked.replace(pattern, (match, kept: string) => {
      return !applies || applies(match.slice(kept.length), kept) ? kept + REDACTED : match;
    });
  }
  return masked;
}

/** Code assigns names, paths and numbers to such keys far more often than secrets. */
function looksLikeSecretValue(value: string, assignment: string): boolean {
  const isReference =
    /^[$%~]|^\.{0,2}\/[a-z.]+\/|^[A-Za-z_]\w{0,20}(\??\.[A-Za-z_]\w{0,30})+[.!]?$|^[A-Z]+(_[A-Z\d]+)+$/.test(value);
  if (isReference) return false;
  const isEnvironmentLine = /^[A-Z_]+=/.test(assignment) && !assignment.startsWith('PWD');
  const isQuotedPassword = /^passw.*["']$/i.test(assignment);
  return (/\d/.test(value) && /[A-Za-z]/.test(value)) || isEnvironmentLine || isQuotedPassword;
}
