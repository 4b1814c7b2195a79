import type { Operation } from './operation.js';

interface Registration<O> {
  /** A remote operation may be offered to other machines. A local one acts on the caller's own. */
  scope: 'local' | 'remote';
  load(): Promise<O>;
}

/** Registers operations of one module, which is loaded only when one of them runs. */
function from<Module extends Record<Name, Operation>, Name extends string>(
  load: () => Promise<Module>,
  scopes: Record<Name, Registration<unknown>['scope']>,
): { [N in Name]: Registration<Module[N]> } {
  const names = Object.keys(scopes) as Name[];
  const entries = names.map((name) => [name, { scope: scopes[name], load: async () => (await load())[name] }]);
  return Object.fromEntries(entries);
}

export const operations = {
  ...from(() => import('./operations/list.js'), { listSessions: 'remote' }),
  ...from(() => import('./operations/read.js'), { readSession: 'remote' }),
  ...from(() => import('./operations/search.js'), { searchSessions: 'remote' }),
  ...from(() => import('./operations/manage.js'), {
    resumeCommand: 'local',
    renameSession: 'local',
    archiveSession: 'local',
    forgetSessions: 'local',
    restoreSession: 'local',
  }),
  ...from(() => import('./operations/upkeep.js'), {
    sync: 'local',
    storage: 'local',
    doctor: 'local',
    getSettings: 'local',
    setSetting: 'local',
  }),
};

export type OperationName = keyof typeof operations;
