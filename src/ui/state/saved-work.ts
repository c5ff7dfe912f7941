// The last URL fragment of each folder, by name. A fragment holds addresses and paths, never source text or values.
import { readStored, writeStored } from '../kit/storage';

/** The value is a JSON list of [folder name, fragment], newest first. Another shape needs another key and a migration. */
const STORAGE_KEY = 'kerf.work.v1';
const MOST_FOLDERS = 20;

type Saved = [name: string, fragment: string];

function readAll(): Saved[] {
  try {
    const entries: unknown[] = JSON.parse(readStored(STORAGE_KEY) ?? '[]');
    return entries.filter((entry): entry is Saved => Array.isArray(entry) && typeof entry[1] === 'string');
  } catch {
    return [];
  }
}

let recalled: string | undefined;

export function recallWork(name: string): string | undefined {
  recalled = new Map(readAll()).get(name);
  return recalled;
}

/** What was last recalled, once. */
export function takeRecalledWork(): string | undefined {
  const fragment = recalled;
  recalled = undefined;
  return fragment;
}

export function rememberWork(name: string, fragment: string): void {
  const others = readAll().filter(([other]) => other !== name);
  writeStored(STORAGE_KEY, JSON.stringify([[name, fragment], ...others].slice(0, MOST_FOLDERS)));
}

export const forgetWork = (): void => writeStored(STORAGE_KEY, '[]');
