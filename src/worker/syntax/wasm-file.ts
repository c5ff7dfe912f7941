// For a browser. The command reads the same file from disk.
import wasmUrl from '@cdktf/hcl2json/main.wasm.gz?url';

export async function fetchWasm(): Promise<Uint8Array<ArrayBuffer>> {
  const response = await fetch(wasmUrl);
  if (!response.ok) throw new Error(`its wasm file could not be loaded (${response.status})`);
  return new Uint8Array(await response.arrayBuffer());
}
