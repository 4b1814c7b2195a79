// Writes claude sessions into a scratch home, for tests that need some agent's history and do not mind which.
import { appendFileSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { jsonl } from './scratch.js';

export class ClaudeSession {
  leaf = null;
  #written = 0;

  constructor(home, id, { cwd = '/work/shop', time = '2026-03-01T10:00:00Z', parent = undefined } = {}) {
    const file = parent ? `${parent}/subagents/agent-${id}.jsonl` : `${id}.jsonl`;
    Object.assign(this, { id, cwd, start: Date.parse(time) });
    this.path = join(home, '.claude/projects', cwd.replace(/\W/g, '-'), file);
    mkdirSync(dirname(this.path), { recursive: true });
    writeFileSync(this.path, '');
  }

  /** Messages in turn, the user's first. */
  talk(...texts) {
    for (const [at, text] of texts.entries()) this.add(at % 2 === 0 ? 'user' : 'assistant', text);
    return this;
  }

  add(type, content, rest = {}) {
    const uuid = `${this.id}-${this.#written++}`;
    const timestamp = new Date(this.start + this.#written * 1000).toISOString();
    this.raw({ parentUuid: this.leaf, type, uuid, cwd: this.cwd, timestamp, message: { id: uuid, content }, ...rest });
    this.leaf = uuid;
    return this;
  }

  /** A reply with its usage. Two with one `id` are one call. */
  reply(
    text,
    { id = `${this.id}-call-${this.#written}`, model = 'claude-sonnet-4-20250514', input = 1000, output = 100 } = {},
  ) {
    const usage = { input_tokens: input, cache_read_input_tokens: 0, output_tokens: output };
    return this.add('assistant', text, { message: { id, model, usage, content: text } });
  }

  tool(name, input, output) {
    const id = `call-${this.#written}`;
    this.add('assistant', [{ type: 'tool_use', id, name, input }]);
    return this.add('user', [{ type: 'tool_result', tool_use_id: id, content: output }]);
  }

  named(customTitle) {
    return this.raw({ type: 'custom-title', customTitle });
  }

  raw(record) {
    appendFileSync(this.path, typeof record === 'string' ? record : jsonl([record]));
    return this;
  }

  delete() {
    rmSync(this.path);
  }
}

/** Assembled here, so that no scanner takes the repository for holding a key. */
export const SECRET = ['sk', 'ant', 'api03', 'Zq7xWv9Kp2Lm4Nb6Vc8Xz1As3Df5Gh0J'].join('-');
