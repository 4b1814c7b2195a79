import { createHash, randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { absolutePath } from '@confer/host';
import { ConferError, type CreateTokenInput, type TokenView, type Viewer } from '@confer/protocol';
import { type Context, OPERATOR, remoteName, remoteOf, type Visitor } from '@confer/sessions';
import type { Place, Token } from '@confer/store';

/** 256 random bits need no slow hash. */
const hashOf = (secret: string): string => createHash('sha256').update(secret).digest('hex');

/** Masking knows this shape. */
export function newSecret(): string {
  return `confer_${randomBytes(32).toString('base64url')}`;
}

export async function createToken(
  context: Context,
  { user, access = 'read', projects }: CreateTokenInput,
): Promise<TokenView & { token: string }> {
  if (user === OPERATOR)
    throw new ConferError('validation_error', `"${OPERATOR}" is the name of the start-up token`, {
      hint: 'choose another user',
    });
  const secret = newSecret();
  const place = projects?.length ? placeOf(context, projects) : undefined;
  const token = {
    id: randomBytes(6).toString('hex'),
    hash: hashOf(secret),
    user,
    access,
    place,
    createdAt: context.now().toISOString(),
  };
  await context.shared.tokens.put(token);
  return { ...viewOf(token), token: secret };
}

export async function listTokens({ shared }: Context): Promise<{ tokens: TokenView[] }> {
  return { tokens: (await shared.tokens.all()).map(viewOf).sort((a, b) => a.createdAt.localeCompare(b.createdAt)) };
}

export async function revokeToken(context: Context, { token: given }: { token: string }): Promise<TokenView> {
  const { tokens } = context.shared;
  const found = (await tokens.all()).find(({ id, hash }) => id === given.toLowerCase() || hash === hashOf(given));
  if (!found)
    throw new ConferError('not_found', 'there is no such token', { hint: '`confer token list` shows their ids' });
  const revoked = { ...found, revokedAt: found.revokedAt ?? context.now().toISOString() };
  await tokens.put(revoked);
  return viewOf(revoked);
}

/** Asks the store each time, so that a revocation holds at once on every replica. */
export async function authenticate({ shared }: Context, secret: string): Promise<Visitor | undefined> {
  const token = await shared.tokens.withHash(hashOf(secret));
  return token && !token.revokedAt ? { user: token.user, access: token.access, place: token.place } : undefined;
}

export async function viewer({ visitor, adapters }: Context): Promise<Viewer> {
  return {
    user: visitor?.user ?? OPERATOR,
    access: visitor?.access ?? 'operator',
    projects: projectsOf(visitor?.place),
    agents: adapters.map(({ kind }) => kind),
  };
}

/** A clone stands for its repository on every machine. */
function placeOf(context: Context, projects: readonly string[]): Place {
  const place: Place = { folders: [], repositories: [] };
  for (const project of projects) {
    const folder = absolutePath(context, project);
    if (/^([\\/~.]|[a-z]:[\\/])/i.test(project) || existsSync(folder)) {
      place.folders.push(folder);
      const remote = existsSync(`${folder}/.git`) ? remoteOf(folder) : undefined;
      if (remote) place.repositories.push(remote);
    } else if (remoteName(project).includes('/')) {
      place.repositories.push(remoteName(project));
    } else {
      const hint = 'give a whole path, or a remote such as github.com/acme/shop';
      throw new ConferError('validation_error', `"${project}" is neither a directory nor a git remote`, { hint });
    }
  }
  return place;
}

function projectsOf(place: Place | undefined): string[] | null {
  return place ? [...place.repositories, ...place.folders] : null;
}

function viewOf({ id, user, access, place, createdAt, revokedAt }: Token): TokenView {
  return {
    id,
    user,
    access,
    projects: projectsOf(place),
    createdAt,
    revokedAt: revokedAt ?? null,
  };
}
