// The tests of the conformance suite. Each gets a copy of the fixture, and may damage it.
import assert from 'node:assert/strict';
import { appendFileSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { codeOf, validate } from '@confer/host';
import type { Source } from '@confer/protocol';
import { type Adapter, CONTRACT_VERSION, type ReadCapability } from '../adapter.js';
import { readChunks } from '../files/chunks.js';
import { filesBelow, fingerprintOf } from '../files/walk.js';
import { FUNCTION_MARK, outlineSchema } from '../outline.js';
import { distinctCalls } from '../usage.js';
import { assertAsExpected, type ExpectedSession } from './expected.js';
import { type ReadBack, readHome } from './read-home.js';
import { assertAllUnderstood, assertNoTextInCheckpoints } from './rules.js';

export interface Trial {
  adapter: Adapter;
  expected: ExpectedSession[];
  home: string;
  read(options?: Parameters<typeof readHome>[2]): Promise<Map<string, ReadBack>>;
}

export const OUTLINE_TEST = 'declares its kind and contract version';

export const TESTS: Record<string, (trial: Trial) => Promise<void>> = {
  async [OUTLINE_TEST]({ adapter }) {
    assert.equal(adapter.contractVersion, CONTRACT_VERSION);
    const outline = JSON.stringify(adapter, (_, value) => (typeof value === 'function' ? FUNCTION_MARK : value));
    validate(outlineSchema, JSON.parse(outline), { subject: 'it breaks the contract' });
  },

  async 'finds nothing in an empty home'({ adapter, home }) {
    assert.equal((await readHome(adapter, { home: join(home, 'nobody'), env: {} })).size, 0);
  },

  async 'reads the facts and messages of each session'({ read, expected }) {
    const sessions = await read();
    assertAsExpected(sessions, expected);
    for (const session of sessions.values()) assertAllUnderstood(session);
  },

  async 'gives details without changing the messages'({ adapter, read, expected }) {
    const sessions = await read({ details: true });
    assertAsExpected(sessions, expected);
    for (const { id, details: wanted = [] } of expected) {
      const { source, messages } = sessions.get(id) as ReadBack;
      const details = messages.flatMap((message) => message.details ?? []);
      const files = await adapter.read?.textFiles?.(source);
      for (const text of wanted) {
        assert(
          details.some((detail) => detail.text.includes(text)),
          `"${text}" is not among the details of ${id}`,
        );
        assert(!messages.some((message) => message.text.includes(text)), `"${text}" is in a message of ${id}`);
        const word = text.split(/\W+/).sort((a, b) => b.length - a.length)[0] ?? '';
        assert(!files || (await contentOf(files)).includes(word), `"${word}" is in none of the text files of ${id}`);
      }
    }
  },

  async 'changes no file, and keeps its fingerprints while none changes'({ read, home }) {
    const state = (): string[] =>
      readdirSync(home, { recursive: true, encoding: 'utf8' }).map(
        (path) => `${path} ${fingerprintOf(join(home, path))}`,
      );
    const before = state();
    const fingerprints = async (): Promise<string[]> =>
      [...(await read({ details: true })).values()].map(({ source }) => source.fingerprint);
    assert.deepEqual(await fingerprints(), await fingerprints());
    assert.deepEqual(state(), before);
  },

  async 'rechecks a session as it lists it, and stamps a store alike until it changes'({ adapter, read, home }) {
    const { roots, recheck, stamp } = adapter.read as ReadCapability;
    const host = { home, env: {} };
    const inEachRoot = async <T>(ask: (root: string) => Promise<T> | undefined): Promise<T[]> => {
      const answers = await Promise.all((await roots(host)).map(ask));
      return answers.filter((answer) => answer !== undefined);
    };
    const stamps = (): Promise<unknown[]> => inEachRoot((root) => stamp?.(root, host));
    const rechecked = async ({ id, path }: Source): Promise<unknown> =>
      JSON.parse(JSON.stringify(await inEachRoot((root) => recheck?.({ id, path }, root, host))))[0];

    const before = await stamps();
    const sources = [...(await read()).values()].map(({ source }) => source);
    assert.deepEqual(await stamps(), before);
    if (recheck) for (const source of sources) assert.deepEqual(await rechecked(source), source);

    for (const path of filesBelow(home)) rmSync(path);
    if (before.some(Boolean)) assert.notDeepEqual(await stamps(), before);
    for (const source of sources) assert.equal(await rechecked(source), undefined);
  },

  async 'reads the same with a byte order mark, CRLF and blank lines'({ read, home, expected }) {
    for (const path of filesBelow(home).filter((file) => /\.(jsonl?|ya?ml)$/.test(file))) {
      writeFileSync(path, `\ufeff${readFileSync(path, 'utf8').replaceAll('\n', '\r\n\r\n')}`);
    }
    assertAsExpected(await read(), expected);
  },

  async 'waits for a half-written line, and counts it once it proves corrupt'({ read, expected }) {
    const before = await read();
    const logs = logsOf(before);
    for (const { source } of logs) appendFileSync(source.path, '{"type":"user","text":"half a li');
    const during = await read();
    for (const { source } of logs) appendFileSync(source.path, '\n');
    const after = await read();
    for (const sessions of [during, after]) assertAsExpected(sessions, expected);
    for (const { source } of logs) {
      assert.deepEqual([during.get(source.id)?.report.corrupt, after.get(source.id)?.report.corrupt], [0, 1]);
      assert.notEqual(after.get(source.id)?.source.fingerprint, source.fingerprint);
    }
  },

  async 'loses nothing to corrupt lines between the records'({ read, expected }) {
    for (const { source } of logsOf(await read())) {
      const lines = linesOf(source.path);
      // Halves of real lines, as an interrupted write leaves them, and lines that are JSON but no record.
      const junk = (at: number): string =>
        `${(lines[at >> 1] ?? '').slice(0, -8)}\n${['null', '[]', '\0\0'][at % 3]}\n`;
      writeFileSync(source.path, lines.map((line, at) => line + junk(at)).join(''));
    }
    assertAsExpected(await read(), expected);
  },

  async 'is not put off by empty files, dead links and loops'({ read, home, expected }) {
    const sessions = await read();
    for (const folder of new Set([...sessions.values()].map(({ source }) => dirname(source.path)))) {
      writeFileSync(join(folder, 'empty.jsonl'), '');
      linkIfAllowed(join(home, 'nowhere'), join(folder, 'dead.jsonl'));
      linkIfAllowed('self.jsonl', join(folder, 'self.jsonl'));
      linkIfAllowed(folder, join(folder, 'loop'));
    }
    assertAsExpected(await read(), expected);
  },

  async 'reads the same from a checkpoint as from the top, while a file grows or shrinks'({ read }) {
    for (const { source } of logsOf(await read())) {
      const lines = linesOf(source.path);
      const growing = lines.map((_, at) => at + 1);
      let after: Map<string, ReadBack> | undefined;
      for (const length of [...growing, 1, lines.length, lines.length >> 1, lines.length]) {
        writeFileSync(source.path, lines.slice(0, length).join(''));
        after = await read({ after });
        const [resumed, fresh] = [after, await read()].map((sessions) => {
          const { messages, facts, report } = sessions.get(source.id) ?? {};
          return {
            at: `${basename(source.path)}:${length}`,
            messages,
            facts,
            calls: distinctCalls(report?.calls ?? []),
          };
        });
        assert.deepEqual(resumed, fresh);
      }
    }
  },

  async "keeps the transcript's text out of its checkpoints"({ read }) {
    for (const session of (await read()).values()) assertNoTextInCheckpoints(session);
  },
};

function logsOf(sessions: Map<string, ReadBack>): ReadBack[] {
  return [...sessions.values()].filter(({ source }) => source.path.endsWith('.jsonl'));
}

function linesOf(path: string): string[] {
  return readFileSync(path, 'utf8').split(/(?<=\n)/);
}

async function contentOf(paths: string[]): Promise<string> {
  const chunks: Buffer[] = [];
  for (const path of paths) for await (const chunk of readChunks(path)) chunks.push(Buffer.from(chunk));
  return Buffer.concat(chunks).toString();
}

/** Windows lets few users make links, and some file systems have none. An agent's folder holds none there either. */
function linkIfAllowed(target: string, path: string): void {
  try {
    symlinkSync(target, path);
  } catch (error) {
    if (!['EPERM', 'ENOTSUP', 'ENOSYS', 'EINVAL'].includes(codeOf(error) ?? '')) throw error;
  }
}
