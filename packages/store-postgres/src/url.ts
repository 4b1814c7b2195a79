// A URL means here what it means to psql, which is not what the driver makes of it: there `sslmode=require` checks the
// certificate, no `sslmode` means no TLS, and there is only one host. So the URL is read here, and becomes a list of
// ways to connect, in the order in which psql would try them.
import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { isAbsolute, join } from 'node:path';
import type { ConnectionOptions } from 'node:tls';
import { attempt, reasonOf } from '@confer/host';
import { ConferError } from '@confer/protocol';
import type pg from 'pg';

const URL_PARTS = /^postgres(?:ql)?:\/\/(?:([^:/?]*)(?::([^/?]*))?@)?([^/?]*)(?:\/([^?]*))?(?:\?(.*))?$/is;
const HOST_AND_PORT = /^(?:\[(.+)\]|([^:]*))(?::(\d*))?$/;
const DEFAULT_PORT = '5432';
const DEFAULT_TIMEOUT_SECONDS = 10;
/** Where Linux distributions, and PostgreSQL's own builds, put the server's socket. */
const SOCKET_FOLDERS = ['/var/run/postgresql', '/tmp'];

/** What the URL leaves out comes from these variables. The driver itself reads those for the user and the database. */
const VARIABLES = {
  host: 'PGHOST',
  port: 'PGPORT',
  sslmode: 'PGSSLMODE',
  sslrootcert: 'PGSSLROOTCERT',
  sslcert: 'PGSSLCERT',
  sslkey: 'PGSSLKEY',
  connect_timeout: 'PGCONNECT_TIMEOUT',
};

type Parameters = Partial<Record<string, string>>;
type Tls = ConnectionOptions | false;

/** The driver's settings for each host of a URL, with and without TLS as its `sslmode` allows. */
export function waysToConnect(url: string): pg.ClientConfig[] {
  const inherited = Object.entries(VARIABLES).map(([name, variable]) => [name, process.env[variable] || undefined]);
  const written = parametersOf(url);
  const given: Parameters = { ...Object.fromEntries(inherited), ...written };
  given.sslmode ??= impliedMode(written);
  const common: pg.ClientConfig = {
    user: given.user,
    password: given.password,
    database: given.dbname,
    options: given.options,
    application_name: given.application_name,
    connectionTimeoutMillis: Number(given.connect_timeout ?? DEFAULT_TIMEOUT_SECONDS) * 1000,
    enableChannelBinding: given.channel_binding !== 'disable',
    sslnegotiation: given.sslnegotiation === 'direct' ? 'direct' : undefined,
  };
  const ports = (given.port ?? '').split(',');
  return (given.host ?? '').split(',').flatMap((named, at) => {
    const port = Number((ports[at] ?? ports[0]) || DEFAULT_PORT);
    const host = named || defaultHost(port);
    const choices: Tls[] = isAbsolute(host) ? [false] : tlsChoices(given);
    return choices.map((ssl) => ({ ...common, host, port, ssl }));
  });
}

function parametersOf(url: string): Parameters {
  const [whole, user, password, hosts = '', dbname, query = ''] = URL_PARTS.exec(url.trim()) ?? [];
  const addresses = hosts.split(',').map((address) => HOST_AND_PORT.exec(address));
  if (!whole || addresses.includes(null)) throw invalidUrl('is not a PostgreSQL URL');
  const host = addresses.map((address) => address?.[1] ?? address?.[2]).join();
  const port = addresses.map((address) => address?.[3]).join();
  const inPath = Object.entries({ user, password, host, port, dbname }).map(([name, value]) => [name, decode(value)]);
  // In a web form a plus sign is a space, but not here.
  const inQuery = new URLSearchParams(query.replaceAll('+', '%2B'));
  return Object.fromEntries([...inPath, ...inQuery].filter(([, value]) => value));
}

/** A password is often pasted in as it is, with a percent sign that starts no escape. */
function decode(text = ''): string {
  return attempt(() => decodeURIComponent(text)) ?? text;
}

function defaultHost(port: number): string {
  return SOCKET_FOLDERS.find((folder) => existsSync(join(folder, `.s.PGSQL.${port}`))) ?? 'localhost';
}

function tlsChoices(given: Parameters): Tls[] {
  const usesSystemRoots = given.sslrootcert === 'system';
  const mode = usesSystemRoots ? 'verify-full' : (given.sslmode ?? 'prefer');
  if (mode === 'disable') return [false];

  const ca = usesSystemRoots ? undefined : readPem(given.sslrootcert, 'root.crt');
  const cert = readPem(given.sslcert, 'postgresql.crt');
  const key = cert && readPem(given.sslkey, 'postgresql.key');
  const checkingAll = { ca, cert, key, passphrase: given.sslpassword, rejectUnauthorized: true };
  const checkingIssuer = { ...checkingAll, checkServerIdentity: () => undefined };
  const checkingNothing = { ...checkingAll, rejectUnauthorized: false };
  // Whoever has a root certificate wants it used, in every mode.
  const encrypted = ca ? checkingIssuer : checkingNothing;

  switch (mode) {
    case 'allow':
      return [false, encrypted];
    case 'prefer':
      return [encrypted, false];
    case 'require':
      return [encrypted];
    // The driver's own word, which URLs for earlier releases had to use.
    case 'no-verify':
      return [checkingNothing];
    // Anyone can get a certificate from a public authority, so without a root of one's own the name must match too.
    case 'verify-ca':
      return [ca ? checkingIssuer : checkingAll];
    case 'verify-full':
      return [checkingAll];
    default:
      throw invalidUrl(`has sslmode=${mode}`, 'use disable, allow, prefer, require, verify-ca or verify-full');
  }
}

/** A URL that asks for TLS in any way never falls back to plain text. */
function impliedMode({ ssl, sslrootcert, sslcert, sslnegotiation }: Parameters): string | undefined {
  if (ssl === '0') return 'disable';
  return ssl || sslrootcert || sslcert || sslnegotiation === 'direct' ? 'require' : undefined;
}

/** The file that was named, or else the one in psql's own folder, if it is there. */
function readPem(named: string | undefined, usualName: string): string | undefined {
  const path = named ?? join(homedir(), '.postgresql', usualName);
  if (!named && !existsSync(path)) return undefined;
  try {
    return readFileSync(path, 'utf8');
  } catch (error) {
    throw invalidUrl(`needs ${path}, which cannot be read: ${reasonOf(error)}`, 'check the path, and who may read it');
  }
}

function invalidUrl(fault: string, hint = 'write it as postgres://user:password@host:5432/database'): ConferError {
  return new ConferError('invalid_config', `CONFER_DATABASE_URL ${fault}`, { hint });
}
