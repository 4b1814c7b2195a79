// What the picker shows, apart from how. Each key changes this at once. Lists and previews come later, and of each only
// one is asked for at a time: when it is out of date on arrival, the newest one is asked for next.
import { messageOf } from '@confer/host';
import type { Message, SearchHit, Session } from '@confer/protocol';
import { wholeReference } from '../references.js';
import type { Backend } from './backend.js';

const PAGE = 60;
const PREVIEW_MESSAGES = 8;
const PREVIEW_TOKENS = 20_000;

export type Row = Session & Partial<Pick<SearchHit, 'matches' | 'around'>>;

export interface Preview {
  row: Row;
  total?: number;
  messages: Message[];
  failure?: string;
}

export class PickerState {
  query = '';
  isEverywhere: boolean;
  rows: Row[] = [];
  total = 0;
  /** No session has every word, so the rows are those that come closest. */
  isClosest = false;
  position = 0;
  preview: Preview | undefined;
  /** Said in place of the keys, until the next one is pressed. */
  notice = '';
  /** What a slow search is doing. */
  progress = '';
  /** Why the last list or search failed. */
  failure = '';
  /** Set while the person chooses the agent to continue in. */
  menu: { row: Row; agents: string[]; position: number } | undefined;
  onChange = (): void => {};

  #limit = PAGE;
  #loaded = '';
  #isLoading = false;
  #isPreviewing = false;

  constructor(
    readonly backend: Backend,
    start: { query: string; isEverywhere: boolean },
  ) {
    this.query = start.query;
    this.isEverywhere = start.isEverywhere;
    backend.onProgress = ({ stage, done, total }) => {
      this.progress = total ? `${stage} ${done}/${total}` : stage;
      this.onChange();
    };
    void this.#load();
  }

  get chosen(): Row | undefined {
    return this.rows[this.position];
  }

  get isBusy(): boolean {
    return this.#loaded !== this.#request;
  }

  get #request(): string {
    return JSON.stringify([this.query.trim(), this.isEverywhere, this.#limit]);
  }

  setQuery(query: string): void {
    if (query === this.query) return;
    this.query = query;
    this.#startOver();
  }

  toggleScope(): void {
    this.isEverywhere = !this.isEverywhere;
    this.#startOver();
  }

  move(steps: number): void {
    this.position = Math.max(0, Math.min(this.rows.length - 1, this.position + steps));
    const isNearEnd = this.position > this.rows.length - PAGE / 2;
    if (isNearEnd && this.rows.length < this.total && !this.isBusy) {
      this.#limit *= 2;
      void this.#load();
    }
    void this.#loadPreview();
  }

  #startOver(): void {
    this.#limit = PAGE;
    this.position = 0;
    void this.#load();
  }

  async #load(): Promise<void> {
    if (this.#isLoading) return;
    this.#isLoading = true;
    while (this.isBusy) {
      const request = this.#request;
      const isFirst = this.#loaded === '';
      Object.assign(this, { isClosest: false, failure: '' }, await this.#find(), { progress: '' });
      this.#loaded = request;
      // A picker that opens empty helps nobody.
      if (isFirst && this.total === 0 && !this.isBusy && !this.isEverywhere) this.isEverywhere = true;
      this.position = Math.max(0, Math.min(this.position, this.rows.length - 1));
      this.onChange();
    }
    this.#isLoading = false;
    void this.#loadPreview();
  }

  async #find(): Promise<Pick<PickerState, 'rows' | 'total'> & { isClosest?: boolean; failure?: string }> {
    const query = this.query.trim();
    const common = { here: !this.isEverywhere, limit: this.#limit };
    try {
      if (query === '') {
        const { sessions, total } = await this.backend.listSessions(common);
        return { rows: sessions, total };
      }
      const { hits, totalSessions, closest } = await this.backend.searchSessions({ ...common, query, scope: 'all' });
      if (hits.length > 0) return { rows: hits, total: totalSessions };
      return { rows: closest, total: 0, isClosest: closest.length > 0 };
    } catch (error) {
      return { rows: [], total: 0, failure: messageOf(error) };
    }
  }

  async #loadPreview(): Promise<void> {
    if (this.#isPreviewing) return;
    this.#isPreviewing = true;
    for (let row = this.chosen; row && row !== this.preview?.row; row = this.chosen) {
      const start = row.around?.messageIndex;
      const window = start === undefined ? { last: PREVIEW_MESSAGES } : { start, end: start + PREVIEW_MESSAGES };
      try {
        const input = { session: wholeReference(row), ...window, maxTokens: PREVIEW_TOKENS };
        const { messages, total } = await this.backend.readSession(input);
        this.preview = { row, total, messages };
      } catch (error) {
        this.preview = { row, messages: [], failure: messageOf(error) };
      }
      this.onChange();
    }
    this.#isPreviewing = false;
  }
}
