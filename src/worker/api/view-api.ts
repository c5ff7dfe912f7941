import type { ViewApi } from '../protocol/view';
import type { Workbench } from './workbench';

export function viewApi(_workbench: Workbench): ViewApi {
  return {};
}
