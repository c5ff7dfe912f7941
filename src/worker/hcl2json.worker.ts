import { expose } from 'comlink';
import { hcl2json } from './syntax/hcl2json';

expose(hcl2json());
