// A browser gives a folder's name but not its path. Folders of one name are told apart by a few of their files.
import * as z from 'zod/mini';
import type { ListedFolder } from '../../../worker/protocol/project';

const SAMPLED_FILES = 8;
const SAMPLED_BYTES = 32_768;
const SAMPLED_HEADINGS = 24;
const CONFIGURATION = /\.(tf|tofu|hcl)(\.json)?$/;
const HIDDEN = /(^|\/)\./;
/** A block's type and labels, or a key near the top of a JSON file. Neither is a value. */
const HEADING = /^[a-z]+[ \t]+"[^\n{]*|^[ \t]{0,6}"[\w-]+"(?=: *\{)/gm;

export const FolderPrint = z.object({
  /** Settles the matter, where the folder's source knows which one it is. */
  location: z.optional(z.string()),
  takenAt: z.number(),
  /** Each is the hash of a path, the size and the time of the last change. */
  files: z.array(z.tuple([z.number(), z.number(), z.number()])),
  headings: z.array(z.number()),
});

export type FolderPrint = z.infer<typeof FolderPrint>;

/** FNV-1a. */
function hashOf(text: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return hash >>> 0;
}

/** The files with the least hashes are sampled: they stay the same as others come and go. */
export async function takePrint({ files }: ListedFolder, location?: string): Promise<FolderPrint> {
  const print: FolderPrint = { location, takenAt: Date.now(), files: [], headings: [] };
  if (location) return print;
  const sample = files
    .filter(({ path }) => CONFIGURATION.test(path) && !HIDDEN.test(path))
    .flatMap(({ path, content }) => (content instanceof File ? [{ hash: hashOf(path), content }] : []))
    .sort((first, second) => first.hash - second.hash)
    .slice(0, SAMPLED_FILES);
  // In Chromium a slice is a wait for the browser's process.
  const startOf = (file: File): Blob => (file.size > SAMPLED_BYTES ? file.slice(0, SAMPLED_BYTES) : file);
  const texts = await Promise.all(
    sample.map(({ content }) =>
      startOf(content)
        .text()
        .catch(() => ''),
    ),
  );
  const headingsIn = (text: string): number[] => (text.match(HEADING) ?? []).map((line) => hashOf(line.trim()));
  return {
    ...print,
    files: sample.map(({ hash, content }) => [hash, content.size, content.lastModified]),
    headings: [...new Set(texts.flatMap((text) => headingsIn(text).sort().slice(0, SAMPLED_HEADINGS)))],
  };
}

/** 0 if `later` is of another folder. The more alike the two are, the higher. */
export function likeness(earlier: FolderPrint, later: FolderPrint): number {
  if (earlier.location || later.location) return earlier.location === later.location ? 2 : 0;
  let [unchanged, contradicting] = [0, 0];
  for (const [path, size, changedAt] of later.files) {
    const before = earlier.files.find(([other]) => other === path);
    if (before?.[1] === size && before[2] === changedAt) unchanged++;
    // Had this folder been the earlier one, the file would have looked then as it does now.
    else if (before && changedAt < earlier.takenAt) contradicting++;
  }
  // A file that was moved into place keeps its old time, so many others can outweigh one.
  if (contradicting * 4 > unchanged) return 0;
  const shared = later.headings.filter((heading) => earlier.headings.includes(heading)).length;
  const overlap = shared / (earlier.headings.length + later.headings.length - shared) || 0;
  const rating = unchanged / Math.min(earlier.files.length, later.files.length) || 0;
  return rating >= 0.5 || overlap > 0.5 ? rating + overlap : 0;
}
