// Everything that needs an opened folder, as one chunk that the empty page does not wait for.
import { memo } from 'react';
import * as picker from '../features/intake/root-picker';
import * as panels from './panels';
import * as tools from './tools';

// The app renders again with each step of an opening, and these follow the stores by themselves.
export const RootPicker = memo(picker.RootPicker);
export const Panels = memo(panels.Panels);
export const Tools = memo(tools.Tools);
