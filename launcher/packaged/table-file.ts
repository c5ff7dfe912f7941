import type { Json } from '../../src/worker/facts/json-file';
import { readAsset } from './asset';

export const readTableFile = async (): Promise<Json> => JSON.parse(String(await readAsset('sensitive-table', '.json')));
