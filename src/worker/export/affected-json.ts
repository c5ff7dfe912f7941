// The roots to plan, as `kerf affected --json` and the map's JSON have them.
import type { Affected } from '../protocol/affected';

export function affectedDocument({ roots, waves, rings, removed }: Affected): object {
  const waveOf = new Map(waves.flatMap((wave, at) => wave.map((folder) => [folder, at + 1])));
  const listed = roots.map(({ reasons, ...root }) => ({ ...root, wave: waveOf.get(root.folder), reasons }));
  return { roots: listed, waves, rings, removed };
}
