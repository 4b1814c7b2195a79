import type { Detail } from '@confer/protocol';

interface Changing {
  changedPaths?: string[];
}

/** Keeps a message's `changedPaths`. A call's files count from the call on, and no longer if it turns out to have failed. */
export class ChangedPaths {
  #message: Changing | undefined;
  /** By path, how many of the message's calls change it. */
  #calls = new Map<string, number>();
  #pathsByCall = new Map<string | undefined, string[]>();

  note(message: Changing, { type, callId, isError, changedFiles }: Detail, clean: (path: string) => string): void {
    if (message !== this.#message) {
      this.#message = message;
      this.#calls = new Map(message.changedPaths?.map((path) => [path, 1]));
      this.#pathsByCall.clear();
    }
    if (type === 'tool_call') {
      const paths = changedFiles?.map(clean) ?? [];
      this.#pathsByCall.set(callId, paths);
      for (const path of paths) this.#count(message, path, 1);
    }
    if (type === 'tool_result' && isError) {
      for (const path of this.#pathsByCall.get(callId) ?? []) this.#count(message, path, -1);
      this.#pathsByCall.delete(callId);
    }
  }

  #count(message: Changing, path: string, step: number): void {
    const before = this.#calls.get(path) ?? 0;
    this.#calls.set(path, before + step);
    if (before === 0) {
      message.changedPaths ??= [];
      message.changedPaths.push(path);
    }
    if (before + step > 0) return;
    const left = message.changedPaths?.filter((other) => other !== path);
    message.changedPaths = left?.length ? left : undefined;
  }
}
