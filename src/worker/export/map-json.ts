// The map as JSON. docs/kerf-map.schema.json describes it.
import type { Affected } from '../protocol/affected';
import type { Place } from '../protocol/diagnostic';
import type { ProjectMap } from '../protocol/map';
import { affectedDocument } from './affected-json';

const at = ({ file, line }: Place): Pick<Place, 'file' | 'line'> => ({ file, line });

export function mapJson(map: ProjectMap, environment?: string, affected?: Affected): string {
  const document = {
    format: 'kerf-map',
    version: 1,
    environment: map.environments.find((each) => each === environment) ?? null,
    environments: map.environments,
    roots: map.roots.map(({ folder, kind, resources, modules, states, environments, outputs, isOpaque, problem }) => ({
      folder,
      kind,
      resources,
      modules,
      states,
      environments,
      outputs: outputs.map(({ name, place, readers }) => ({ name, ...at(place), readers })),
      opaque: isOpaque,
      problem: problem?.summary ?? null,
    })),
    links: map.links.map(({ from, to, kind, certain, outputs, place, address, doubt, wholeUses }) => ({
      from,
      to,
      kind,
      certain,
      outputs: outputs.map(({ name }) => name),
      ...at(place),
      address,
      doubt: doubt ?? null,
      missing: outputs.filter(({ isMissing }) => isMissing).map(({ name }) => name),
      uses: [
        ...outputs.flatMap(({ name, places }) => places.map((each) => ({ output: name, ...at(each) }))),
        ...wholeUses.map((each) => ({ output: null, ...at(each) })),
      ],
    })),
    unresolved: map.unresolved.map(({ from, place, reason, kind, address, candidates }) => ({
      from,
      ...at(place),
      reason,
      kind,
      address,
      candidates,
    })),
    waves: map.waves,
    rings: map.rings,
    comparison: affected ? affectedDocument(affected) : null,
  };
  return `${JSON.stringify(document, null, 2)}\n`;
}
