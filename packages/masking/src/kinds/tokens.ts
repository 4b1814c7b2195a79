import { endOf, matchAt, matchesOf, type Span } from '../span.js';

const ALPHANUMERIC = String.raw`[A-Za-z\d]`;
const HEX = String.raw`[a-f\d]`;
const URL_SAFE = String.raw`[\w-]`;
const BASE64 = String.raw`[\w+/=-]`;

/**
 * Tokens that their issuers mark: the issuer, its prefixes, the characters that follow, and how many at least.
 * The prefixes and alphabets are facts from the rules of gitleaks (https://github.com/gitleaks/gitleaks, MIT), with
 * some that it lacks. Lengths are lower than the real ones, as issuers change them and people paste parts.
 */
const TOKENS: [issuer: string, prefixes: string, alphabet: string, length: number][] = [
  ['1Password', 'ops_eyJ', BASE64, 32],
  ['Adobe', 'p8e-', ALPHANUMERIC, 32],
  ['age', 'AGE-SECRET-KEY-1', ALPHANUMERIC, 20],
  ['Alibaba Cloud', 'LTAI', ALPHANUMERIC, 16],
  ['Anthropic, OpenAI, OpenRouter', 'sk-ant- sk-proj- sk-svcacct- sk-admin- sk-or-', URL_SAFE, 16],
  ['OpenAI and compatible services', 'sk-', String.raw`(?:\w{1,12}-){0,3}\w{20}`, 1],
  ['Artifactory', 'AKCp cmVmd', ALPHANUMERIC, 56],
  ['Atlassian', 'ATATT3 ATCTT3', BASE64, 32],
  ['AWS', 'AKIA ASIA ABIA ACCA', String.raw`[A-Z\d]{16}\b`, 1],
  ['AWS Bedrock', 'ABSK bedrock-api-key-', BASE64, 64],
  ['Brevo', 'xkeysib-', URL_SAFE, 32],
  ['Clojars', 'CLOJARS_', ALPHANUMERIC, 60],
  ['Confer', 'confer_', URL_SAFE, 43],
  ['Databricks', 'dapi', HEX, 32],
  ['DigitalOcean', 'dop_v1_ doo_v1_ dor_v1_', ALPHANUMERIC, 20],
  ['Docker', 'dckr_pat_ dckr_oat_', URL_SAFE, 20],
  ['Doppler', 'dp.pt. dp.st. dp.sa. dp.ct.', String.raw`[\w.-]`, 40],
  ['Duffel', 'duffel_test_ duffel_live_', URL_SAFE, 32],
  ['Dynatrace', 'dt0c01.', ALPHANUMERIC, 24],
  ['EasyPost', 'EZAK EZTK', ALPHANUMERIC, 54],
  ['Facebook', 'EAAM EAAC', ALPHANUMERIC, 100],
  ['Fly.io', 'fo1_ fm1a_ fm1r_ fm2_', BASE64, 40],
  ['Frame.io', 'fio-u-', URL_SAFE, 32],
  ['GitHub', 'ghp_ gho_ ghu_ ghs_ ghr_ github_pat_', String.raw`\w`, 20],
  ['GitLab', 'glpat- gldt- glrt- glcbt- glptt- glft- glffct- glimt- glagent- gloas- glsoat- GR1348941', URL_SAFE, 16],
  ['Google', 'AIza', URL_SAFE, 30],
  ['Google OAuth', 'GOCSPX- ya29. 1//0', URL_SAFE, 24],
  ['Grafana', 'glc_ glsa_ eyJrIjoi', BASE64, 32],
  ['Groq, Perplexity, Replicate, xAI', 'gsk_ pplx- r8_ xai-', ALPHANUMERIC, 20],
  ['NVIDIA', 'nvapi-', URL_SAFE, 16],
  ['HashiCorp Vault', 'hvs. hvb. hvr.', URL_SAFE, 24],
  ['Heroku', 'HRKU-', URL_SAFE, 32],
  ['Hugging Face', 'hf_ api_org_', ALPHANUMERIC, 20],
  ['JSON Web Token', 'eyJ', String.raw`[\w-]{8,2048}\.[\w-]{8}`, 1],
  ['Linear', 'lin_api_', ALPHANUMERIC, 20],
  ['Mapbox', 'sk.eyJ', URL_SAFE, 20],
  ['New Relic', 'NRAK- NRII-', ALPHANUMERIC, 24],
  ['Notion', 'ntn_', ALPHANUMERIC, 20],
  ['npm', 'npm_', ALPHANUMERIC, 20],
  ['OpenShift', 'sha256~', URL_SAFE, 43],
  ['PlanetScale', 'pscale_tkn_ pscale_oauth_ pscale_pw_', URL_SAFE, 32],
  ['Postman', 'PMAK-', URL_SAFE, 32],
  ['Prefect', 'pnu_', ALPHANUMERIC, 36],
  ['Pulumi', 'pul-', HEX, 40],
  ['PyPI', 'pypi-Ag', URL_SAFE, 16],
  ['ReadMe', 'rdme_', ALPHANUMERIC, 32],
  ['RubyGems', 'rubygems_', HEX, 48],
  ['SendGrid', 'SG.', String.raw`[\w-]{16,64}\.[\w-]{16}`, 1],
  ['Sentry', 'sntrys_ sntryu_', BASE64, 32],
  ['Shippo', 'shippo_live_ shippo_test_', HEX, 40],
  ['Shopify', 'shpat_ shpca_ shppa_ shpss_', ALPHANUMERIC, 20],
  ['Slack', 'xoxa- xoxb- xoxc- xoxe- xoxo- xoxp- xoxr- xoxs- xapp-', URL_SAFE, 10],
  ['Sourcegraph', 'sgp_', String.raw`\w`, 40],
  ['Square', 'sq0atp- sq0csp-', URL_SAFE, 22],
  ['Stripe', 'sk_live_ sk_test_ sk_prod_ rk_live_ rk_test_ rk_prod_ whsec_', ALPHANUMERIC, 16],
  ['Supabase', 'sbp_ sb_secret_', URL_SAFE, 20],
  ['Tailscale', 'tskey-', URL_SAFE, 24],
];

const BODIES = new Map(
  TOKENS.flatMap(([, prefixes, alphabet, length]) => {
    const body = new RegExp(`(?:${alphabet}){${length}}`, 'y');
    const rest = alphabet === BASE64 ? /[\w+/=-]*/y : /[\w-]*(?:\.(?=[\w-]{8})[\w.-]*[\w-])?/y;
    return prefixes.split(' ').map((prefix) => [prefix, { body, rest }] as const);
  }),
);
const LONGEST_FIRST = [...BODIES.keys()].sort((a, b) => b.length - a.length);
const PREFIX = new RegExp(LONGEST_FIRST.join('|').replaceAll('.', '\\.'), 'g');
/** A token starts a word, or follows an escape that is still written out, as in `\nsk-…` and `%3Dsk-…`. */
const TOKEN_START = /(?<=^|[^A-Za-z\d]|\\[nrt]|%[\dA-F]{2}|\[[\d;]{0,12}[mK])/y;
const MIN_TOKEN_LENGTH = 20;
const IS_TOKEN_CHARACTER = Uint8Array.from({ length: 128 }, (_, code) =>
  Number(/[\w.~+/=-]/.test(String.fromCharCode(code))),
);

export function findPrefixedTokens(text: string): Span[] {
  const found: Span[] = [];
  for (const { start, end } of findLongRuns(text)) {
    const run = text.slice(start, end);
    for (const prefix of matchesOf(PREFIX, run)) {
      const shape = BODIES.get(prefix[0]);
      if (!shape || !matchAt(TOKEN_START, text, start + prefix.index)) continue;
      const body = matchAt(shape.body, run, endOf(prefix));
      if (!body) continue;
      const tokenEnd = endOf(matchAt(shape.rest, run, endOf(body)) ?? body);
      PREFIX.lastIndex = tokenEnd;
      if (isExample(run.slice(endOf(prefix), tokenEnd))) continue;
      found.push({ start: start + prefix.index, end: start + tokenEnd });
    }
  }
  return found;
}

/**
 * Searching for every prefix is slow, so it is done only in runs of characters that are long enough for a token.
 * Each stretch of that length is read from its end: one space there rules it out, so most of a text is never read.
 */
function findLongRuns(text: string): Span[] {
  const runs: Span[] = [];
  let start = 0;
  while (start + MIN_TOKEN_LENGTH <= text.length) {
    let at = start + MIN_TOKEN_LENGTH - 1;
    while (at >= start && isTokenCharacter(text, at)) at--;
    if (at < start) {
      at = start + MIN_TOKEN_LENGTH;
      while (at < text.length && isTokenCharacter(text, at)) at++;
      runs.push({ start, end: at });
    }
    start = at + 1;
  }
  return runs;
}

function isTokenCharacter(text: string, at: number): boolean {
  const code = text.charCodeAt(at);
  return code < 128 && IS_TOKEN_CHARACTER[code] === 1;
}

/** `ghp_xxxxxxxx` and `sk-ant-your-key-goes-here`. */
function isExample(body: string): boolean {
  if (body.length > 80) return false;
  return /^(?:api\d\d-)?(?:[xX0_-]+|[a-z]{1,14}(?:[_-][a-z]{1,14})+|[A-Z]{1,14}(?:[_-][A-Z]{1,14})+)$/.test(body);
}
