import type { InspectApi } from '../protocol/inspect';
import type { Workbench } from './workbench';

export function inspectApi(_workbench: Workbench): InspectApi {
  return {};
}
