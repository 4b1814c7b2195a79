import { existsSync, lstatSync, mkdirSync, readdirSync, readFileSync, rmdirSync, rmSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { decodeText, jsonOr, replaceFile, validate, whenReleased, writePrivateJson } from '@confer/host';
import * as z from 'zod';

const recordSchema = z.object({ version: z.literal(1), created: z.array(z.string()) });

/** Undefined where there is no file. A byte order mark stays in the text. */
export function readText(path: string): string | undefined {
  if (!existsSync(path)) {
    if (lstatSync(path, { throwIfNoEntry: false })) throw new Error('it is a link that leads nowhere');
    return undefined;
  }
  return decodeText(readFileSync(path), 'editable');
}

/** Splits off a byte order mark, which goes back in front when the text is written. */
export function withoutMark(saved: string): { mark: string; text: string } {
  const mark = saved.startsWith('\ufeff') ? '\ufeff' : '';
  return { mark, text: saved.slice(mark.length) };
}

/** Writes to agents' folders, and remembers what it had to create there, so that exactly that can be taken away. */
export class Files {
  readonly #record: string;
  readonly #created: Set<string>;

  constructor(conferHome: string) {
    this.#record = join(conferHome, 'data', 'setup.json');
    const saved = existsSync(this.#record)
      ? jsonOr(decodeText(readFileSync(this.#record)), undefined)
      : { version: 1, created: [] };
    const hint = 'upgrade Confer if a newer one wrote it, and else delete it';
    this.#created = new Set(
      validate(recordSchema, saved, { code: 'invalid_config', subject: this.#record, hint }).created,
    );
  }

  /** Of a file, a folder, or a `<file>#<section>`. */
  hasCreated(thing: string): boolean {
    return this.#created.has(thing);
  }

  /** In the order in which they were made. */
  createdStartingWith(prefix: string): string[] {
    return [...this.#created].filter((thing) => thing.startsWith(prefix));
  }

  note(thing: string, isCreated: boolean): void {
    if (this.#created.has(thing) === isCreated) return;
    if (isCreated) this.#created.add(thing);
    else this.#created.delete(thing);
    writePrivateJson(this.#record, { version: 1, created: [...this.#created] });
  }

  /** In one step. A link, as dotfile managers make, is followed and stays, and so does the file's mode. */
  write(path: string, text: string): void {
    const isNew = !existsSync(path);
    if (isNew) {
      this.#makeFolder(dirname(path));
      this.note(path, true);
    }
    const mode = isNew ? 0o600 : statSync(path).mode;
    if (!(mode & 0o200)) throw new Error('it is read-only');
    replaceFile(path, text, mode);
  }

  /** With the folders that were made for it, as far as they are empty. */
  delete(path: string): void {
    whenReleased(() => rmSync(path));
    this.note(path, false);
    let folder = dirname(path);
    while (this.hasCreated(folder) && readdirSync(folder).length === 0) {
      rmdirSync(folder);
      this.note(folder, false);
      folder = dirname(folder);
    }
  }

  #makeFolder(path: string): void {
    if (existsSync(path)) return;
    this.#makeFolder(dirname(path));
    this.note(path, true);
    mkdirSync(path);
  }
}
