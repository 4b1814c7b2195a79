// Crush has a database in each project, and one list of the projects.
import { existsSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { databaseStamp, folderOr, parseObject, readTextFile } from '@confer/adapter-kit';

export interface Project {
  database: string;
  cwd?: string;
}

/** A root is the folder with that list, or else a project or its `.crush` folder. */
export function projectsIn(root: string): Project[] {
  const listed = parseObject(readTextFile(join(root, 'projects.json')) ?? '')?.projects;
  const ownFolder = folderOr(root, '.crush');
  const projects: Project[] = [
    { database: join(ownFolder, 'crush.db'), cwd: basename(ownFolder) === '.crush' ? dirname(ownFolder) : undefined },
  ];
  for (const entry of Array.isArray(listed) ? listed : []) {
    const { path, data_dir: folder }: Record<string, unknown> = Object(entry);
    if (typeof path !== 'string') continue;
    projects.push({ database: resolve(path, typeof folder === 'string' ? folder : '.crush', 'crush.db'), cwd: path });
  }
  return projects.filter(({ database }) => existsSync(database));
}

export function stamp(root: string): string {
  return projectsIn(root)
    .map(({ database, cwd }) => `${cwd} ${databaseStamp(database)}`)
    .join();
}
