// A log is a tree in which each rewind leaves a dead branch. A node is a run of lines that stand or fall together, and
// the leaf is the node that the next line joins or follows. What counts at the end is the path from the root to the
// leaf. Ids are held as hashes, and a checkpoint holds only the leaf's: any other parent needs a read from the top.
import * as z from 'zod';
import { hashText, IdTable, IntList } from './compact-collections.js';

/** How a record shapes the conversation. A record with no link belongs to whatever came before it. */
export type Link =
  | {
      type: 'entry';
      id?: string;
      /** Null starts the conversation afresh. Undefined, or an id that was never seen, means the previous entry. */
      parent: string | null | undefined;
      /** Part of the step in progress, as a parallel call's result is: it never leaves its siblings behind. */
      sameStep?: boolean;
      /**
       * Belongs to its parent's turn, which only a rewind of the whole turn takes back.
       * For logs that fork inside a turn for other reasons: set it on every entry but the prompts.
       */
      sameTurn?: boolean;
      /** Earlier entries may be written again after this one, under their old ids. */
      replayFollows?: boolean;
    }
  /** For logs with no ids: a turn starts, and some of the latest turns are taken back. */
  | { type: 'turn' }
  | { type: 'undo'; turns: number }
  /** The conversation now ends at this entry, or is empty. */
  | { type: 'jump'; to: string | null }
  /** A damaged entry of which only the parent is legible. It counts if the next entry turns out to be its child. */
  | { type: 'lost'; parent: string };

export const branchEndSchema = z.array(z.number());
/** The hashed ids by which a later entry can attach to the end of the branch. */
type BranchEnd = z.infer<typeof branchEndSchema>;

/** The top of the log or, in a resumed read, everything before the checkpoint. */
const ROOT = -1;
const DROPPED = -2;
/** How far apart, in entries, the records of one step or one reordering can be. */
const NEARBY = 16;

/** Learns from each line's link which lines are on the active branch. Lines are grouped in nodes, which form a tree. */
export class Branch {
  /** Set when new lines reach back behind the checkpoint, which only a read from the top can follow. */
  needsRestart = false;

  readonly #resumed: boolean;
  readonly #parents = new IntList();
  readonly #nodeOfLine = new IntList();
  readonly #nodeOfId = new IdTable();
  #leaf = ROOT;
  #leafIds: number[];
  /** Parents that were named before they were written. */
  readonly #awaited: number[] = [];
  /** After a copy or an unknown parent, more of them may follow for this many entries. */
  #entriesUntilSettled = 0;
  #parentOfLost: number | undefined;

  constructor(resumeFrom?: BranchEnd) {
    this.#resumed = resumeFrom !== undefined;
    this.#leafIds = [...(resumeFrom ?? [])];
    for (const id of this.#leafIds) this.#nodeOfId.set(id, ROOT);
  }

  /** Call once for each line, in order. */
  add(link: Link | undefined): void {
    this.#nodeOfLine.push(this.#place(link));
  }

  /** Whether each line, by its number, is on the active branch. */
  activeLines(): (line: number) => boolean {
    const active = new Uint8Array(this.#parents.length);
    for (let node = this.#leaf; node !== ROOT; node = this.#parentOf(node)) active[node] = 1;
    return (line) => {
      const node = this.#nodeOfLine.at(line) ?? DROPPED;
      return node === ROOT || active[node] === 1;
    };
  }

  /** Undefined while the next lines might only make sense to a reader that knows every id. */
  end(): BranchEnd | undefined {
    return this.#entriesUntilSettled > 0 ? undefined : this.#leafIds;
  }

  #place(link: Link | undefined): number {
    if (link?.type === 'entry') return this.#placeEntry(link);
    if (link?.type === 'turn') this.#moveTo(this.#parents.push(this.#leaf));
    if (link?.type === 'lost') this.#parentOfLost = this.#nodeOfId.get(hashText(link.parent));
    if (link?.type === 'jump') this.#moveTo(this.#find(link.to));
    if (link?.type === 'undo') {
      let turns = link.turns;
      for (; turns > 0 && this.#leaf !== ROOT; turns--) this.#moveTo(this.#parentOf(this.#leaf));
      if (turns > 0) this.#needsHistory();
    }
    return this.#leaf;
  }

  #placeEntry({ id, parent, sameStep, sameTurn, replayFollows }: Extract<Link, { type: 'entry' }>): number {
    const key = id === undefined ? undefined : hashText(id);
    if (key !== undefined && this.#nodeOfId.get(key) !== undefined) {
      // A copy adds nothing, and what links to it goes on from where the copy stands.
      this.#nodeOfId.set(key, this.#leaf);
      this.#unsettle();
      return DROPPED;
    }
    if (this.#entriesUntilSettled > 0) this.#entriesUntilSettled--;
    if (this.#entriesUntilSettled === 0) this.#awaited.length = 0;
    if (replayFollows) this.#unsettle();

    const parentNode = this.#find(parent);
    this.#parentOfLost = undefined;
    const wasAwaited = key !== undefined && this.#awaited.includes(key);
    const joinsLeaf = wasAwaited || (sameStep && this.#isNearLeaf(parentNode));
    if (!joinsLeaf) {
      const node = sameTurn ? parentNode : this.#parents.push(parentNode);
      if (node !== this.#leaf) this.#moveTo(node);
    }
    if (key !== undefined) {
      this.#nodeOfId.set(key, this.#leaf);
      if (this.#leafIds.push(key) > NEARBY) this.#leafIds.shift();
    }
    return this.#leaf;
  }

  #find(id: string | null | undefined): number {
    if (id === undefined) return this.#leaf;
    if (id === null) {
      this.#needsHistory();
      return ROOT;
    }
    const key = hashText(id);
    const node = this.#nodeOfId.get(key);
    if (node !== undefined) return node;
    if (this.#awaited.push(key) > NEARBY) this.#awaited.shift();
    this.#unsettle();
    return this.#parentOfLost ?? this.#leaf;
  }

  #isNearLeaf(ancestor: number): boolean {
    let node = this.#leaf;
    for (let steps = 0; steps < NEARBY && node !== ancestor && node !== ROOT; steps++) node = this.#parentOf(node);
    return node === ancestor;
  }

  #parentOf(node: number): number {
    return this.#parents.at(node) ?? ROOT;
  }

  #moveTo(node: number): void {
    this.#leaf = node;
    this.#leafIds = [];
  }

  #unsettle(): void {
    this.#entriesUntilSettled = NEARBY;
    this.#needsHistory();
  }

  #needsHistory(): void {
    this.needsRestart = this.#resumed;
  }
}
