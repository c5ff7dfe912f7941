// Everything that needs an opened folder, as one chunk that the empty page does not wait for.
export { RootPicker } from '../features/intake/root-picker';
export { Panels } from './panels';
export { Tools } from './tools';
