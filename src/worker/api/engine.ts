import type { Engine } from '../protocol/engine';
import { bundleApi } from './bundle-api';
import { carveApi } from './carve-api';
import { compareApi } from './compare-api';
import { estateApi } from './estate-api';
import { factsApi } from './facts-api';
import { inspectApi } from './inspect-api';
import { viewApi } from './view-api';
import { type Host, Workbench } from './workbench';

export function createEngine(host: Host): Engine {
  const workbench = new Workbench(host);
  return {
    ...estateApi(workbench),
    ...factsApi(workbench),
    ...viewApi(workbench),
    ...inspectApi(workbench),
    ...carveApi(workbench),
    ...bundleApi(workbench),
    ...compareApi(workbench),
  };
}
