import { expose } from 'comlink';
import { hcl2json } from './syntax/hcl2json';
import { fetchWasm } from './syntax/wasm-file';

addEventListener('message', ({ ports: [port] }) => expose(hcl2json(fetchWasm), port));
