// The package has no dependencies. It ships the large files once, among the page's assets.
import fs from 'node:fs/promises';

const ASSETS = new URL('../dist/assets/', import.meta.url);

/** The build puts a hash between a file's stem and its extension. */
export async function readAsset(stem: string, extension: string): Promise<Buffer<ArrayBuffer>> {
  const name = (await fs.readdir(ASSETS)).find((each) => each.startsWith(`${stem}-`) && each.endsWith(extension));
  if (!name) throw new Error(`${stem}${extension} is missing. Install Kerf again.`);
  return fs.readFile(new URL(name, ASSETS));
}
