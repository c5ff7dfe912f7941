import type { BundleApi } from '../protocol/bundle';
import type { Workbench } from './workbench';

export function bundleApi(_workbench: Workbench): BundleApi {
  return {};
}
