import type { FactsApi } from '../protocol/facts';
import type { Workbench } from './workbench';

export function factsApi(_workbench: Workbench): FactsApi {
  return {};
}
