import type { Estate } from '../../config/estate';
import type { Graph } from '../../graph/model';
import type { Inputs } from '../../protocol/facts';

/** The root that is carved. It never changes, so it can key a cache. */
export interface Opened {
  estate: Estate;
  graph: Graph;
  inputs: Inputs;
}
