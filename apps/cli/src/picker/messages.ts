import type { Progress } from '@confer/core';

export interface Request {
  id: number;
  operation: 'listSessions' | 'searchSessions' | 'readSession';
  input: object;
}

export type Reply = { id: number; result?: unknown; failure?: string } | { progress: Progress };
