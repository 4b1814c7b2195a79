import { maskSecrets } from '@confer/masking';
import { expect, test } from 'vitest';

// Secrets are assembled here, so that no scanner takes the repository for holding any.
const body = 'Zq7xWv9Kp2Lm4Nb6Vc8Xz1As3Df5Gh0J';
const keyLine = (edge) => `-----${edge} OPENSSH ${'PRIVATE'} KEY-----`;

test.each([
  ...[
    'sk-ant-api03-',
    'sk-proj-',
    'sk-',
    'xai-',
    'ghp_',
    'github_pat_',
    'glpat-',
    'npm_',
    'hf_',
    'sk_live_',
    'xoxb-',
    'AIza',
  ].map((prefix) => prefix + body),
  `${'AKIA'}ZQ7XWV9KP2LM4NB6`,
  `${'eyJ'}${body}.${body}.${body}`,
  `${keyLine('BEGIN')}\n${body}\n${body}==\n${keyLine('END')}`,
  `${keyLine('BEGIN')}\\n${body}\\n${body}`,
])('masks %s wherever it stands', (secret) => {
  for (const [before, after] of [
    ['', ''],
    ['key: "', '",'],
    ['a\\n', ' b'],
    ['密钥', '。'],
  ]) {
    expect(maskSecrets(before + secret + after)).toBe(`${before}[redacted]${after}`);
  }
});

test.each([
  ['postgres://app:hunter2@db.test/shop', 'postgres://[redacted]@db.test/shop'],
  ['redis://:p@ss@cache.test', 'redis://[redacted]@cache.test'],
  [`https://${body}@git.test/x`, 'https://[redacted]@git.test/x'],
  [`-H "Authorization: Bearer ${body}"`, '-H "Authorization: Bearer [redacted]"'],
  ['Authorization: Basic YWRhOmxvdmVsYWNl', 'Authorization: Basic [redacted]'],
  [`aws_secret_access_key = ${body}/+x`, 'aws_secret_access_key = [redacted]'],
  ['DB_PASSWORD=correcthorse', 'DB_PASSWORD=[redacted]'],
  [`{"apiKey": "${body}"}`, '{"apiKey": "[redacted]"}'],
  [`/callback?access_token=${body}&x=1`, '/callback?access_token=[redacted]&x=1'],
])('masks the secret part of %s, once', (text, masked) => {
  expect([maskSecrets(text), maskSecrets(masked)]).toEqual([masked, masked]);
});

test.each([
  'a token bucket; the bearer responsibilities; task-runner-configuration-loader2',
  'pip install sk-learn-model-selection-helpers',
  'const apiKey = process.env.API_KEY2; password: string; token: TokenResponse',
  'API_KEY=$OPENAI_API_KEY PWD=/home/user1/project max_token: 12345678',
  'http://localhost:3000/@scope/name ssh://git@example.test:22/repo',
  'commit 916efe0726d1e824cd000dd47707ca5b23f9c1bb in 01a2ab6c-fd55-7b52-be92-cc7a592288e5',
])('leaves %s alone', (text) => {
  expect(maskSecrets(text)).toBe(text);
});
