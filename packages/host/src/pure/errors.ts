export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Why a system call failed, without the call and the path that Node appends. */
export function reasonOf(error: unknown): string {
  return messageOf(error).replace(/,.*/s, '');
}

/** The result, or undefined where the call throws. */
export function attempt<T>(call: () => T): T | undefined {
  try {
    return call();
  } catch {
    return undefined;
  }
}

/** Such as `ENOENT`. Code decides by this, and never by an error's text, which holds paths and changes with Node. */
export function codeOf(error: unknown): string | undefined {
  const code = (error as { code?: unknown } | null | undefined)?.code;
  return typeof code === 'string' ? code : undefined;
}
