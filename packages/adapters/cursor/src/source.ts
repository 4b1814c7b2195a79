import type { Source } from '@confer/adapter-kit';

export interface CursorSource extends Source {
  /** The editor's database, the CLI's, or an exported transcript as JSON Lines or, in older versions, as plain text. */
  form: 'editor' | 'store' | 'transcript' | 'text';
  /** For an exported transcript. */
  projectFolder?: string;
  parentId?: string;
}
