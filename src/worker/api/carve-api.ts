import type { CarveApi } from '../protocol/carve';
import type { Workbench } from './workbench';

export function carveApi(_workbench: Workbench): CarveApi {
  return {};
}
