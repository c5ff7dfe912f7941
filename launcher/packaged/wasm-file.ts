import { readAsset } from './asset';

export const readWasmFile = (): Promise<Uint8Array<ArrayBuffer>> => readAsset('main.wasm', '.gz');
