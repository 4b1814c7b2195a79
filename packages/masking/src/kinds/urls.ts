import { hint } from '../hints.js';
import { isPassword, looksRandom } from '../shapes.js';
import { endOf, matchAt, matchesOf, type Span, spanAtEnd } from '../span.js';

/** JSON may write a slash with a backslash before it. */
const AFTER_SCHEME = /:(?:\/\/|\\{1,3}\/\\{1,3}\/)/g;
const HOST = String.raw`(?=@[\w[$%{<(/])`;
/** Up to the last @ before the path, as people leave an @ in a password unescaped. */
const USER_INFO = new RegExp(String.raw`[^\s/"'\x60]{1,512}${HOST}`, 'y');
/** They leave a slash too. What follows the colon is then no port. */
const USER_INFO_WITH_SLASH = new RegExp(
  String.raw`[\w.-]{0,64}:(?!\d{1,5}\b|[$<{:/\\])[^\s@"'\x60]{1,128}${HOST}`,
  'y',
);

/** Go's MySQL driver and Oracle's JDBC driver put the password before an @ with no scheme. */
const mayHaveDriver = hint('@tcp(', '@unix(', 'jdbc:oracle');
const DRIVER_PASSWORD = /(?:\w:(?=[^\s"']{1,128}@(?:tcp|unix)\()|jdbc:oracle:\w{1,8}:\w{1,64}\/)([^\s"']{1,128})(?=@)/g;
const mayHaveWebhook = hint('hooks.slack', '/webhook', 'telegram.org/bot');
/** Whoever knows such an address can post to it. */
const WEBHOOK =
  /(?:hooks\.slack\.com\/(?:services|workflows|triggers)\/|discord(?:app)?\.com\/api\/webhooks\/|webhook\.office\.com\/webhookb2\/|api\.telegram\.org\/bot)([\w/:@-]{20}[\w/:@-]*)/g;

/** Credentials in the address itself. Those in a query or a connection string's fields are assignments. */
export function findUrlSecrets(text: string): Span[] {
  const found: Span[] = [];
  for (const match of mayHaveWebhook(text) ? matchesOf(WEBHOOK, text) : []) {
    if (!/XXXX/i.test(match[0])) found.push(spanAtEnd(match, match[1] ?? ''));
  }
  if (!text.includes('@')) return found;
  for (const scheme of matchesOf(AFTER_SCHEME, text)) {
    const start = endOf(scheme);
    const userInfo = matchAt(USER_INFO, text, start) ?? matchAt(USER_INFO_WITH_SLASH, text, start);
    if (!userInfo || text.startsWith('@sha256:', endOf(userInfo))) continue;
    if (holdsSecret(userInfo[0])) found.push({ start, end: endOf(userInfo) });
  }
  if (!mayHaveDriver(text)) return found;
  for (const match of matchesOf(DRIVER_PASSWORD, text)) {
    const password = match[1] ?? '';
    if (isPassword(password)) found.push(spanAtEnd(match, password));
  }
  return found;
}

function holdsSecret(userInfo: string): boolean {
  const [user = '', ...rest] = userInfo.replace(/\$\{[^{}]*\}/g, '$NAME').split(':');
  const isToken = user.length >= 20 && looksRandom(user);
  return isToken || isPassword(rest.join(':'));
}
