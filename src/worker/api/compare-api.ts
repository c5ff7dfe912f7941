import type { CompareApi } from '../protocol/compare';
import type { Workbench } from './workbench';

export function compareApi(_workbench: Workbench): CompareApi {
  return {};
}
