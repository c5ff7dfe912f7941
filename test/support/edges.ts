import { allReaders } from '../../src/worker/graph/edges';

export function allEdges(graph) {
  const { readers, edgesOf } = allReaders(graph);
  return readers.flatMap(edgesOf);
}
