// "imports" in package.json gives the built command packaged/wasm-file.ts in place of this.
import fs from 'node:fs/promises';
import { createRequire } from 'node:module';

export const readWasmFile = (): Promise<Uint8Array<ArrayBuffer>> =>
  fs.readFile(createRequire(import.meta.url).resolve('@cdktf/hcl2json/main.wasm.gz'));
