import fs from 'node:fs';
import { UsageError } from './errors';

export function realFolder(folder: string): string {
  const stats = fs.existsSync(folder) ? fs.statSync(folder) : undefined;
  if (!stats) throw new UsageError(`the folder ${folder} does not exist.`);
  if (!stats.isDirectory()) throw new UsageError(`${folder} is a file. Name the folder that holds it.`);
  return fs.realpathSync(folder);
}
