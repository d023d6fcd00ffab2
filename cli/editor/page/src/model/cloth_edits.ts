// Makes cloth of what the user has selected.
import { isFree, type BindMesh, type Cloth, type Evaluation } from '../types';
import type { SpecDocument } from './document';
import { paintedMap, unusedMapName } from './map_edits';
import { filling, painted } from './painting';

function movesAny({ meshes }: Cloth, node: number, flags: Uint8Array): boolean {
  return meshes.some(
    (each) => each.node === node && flags.some((flag, i) => flag && isFree(each.limits, i)),
  );
}

/** Returns whether the selection is whole pieces, and most of its mesh: a coat without its pockets, say. */
function standsForMesh({ pieces }: BindMesh, flags: Uint8Array): boolean {
  const chosen = new Set(pieces.filter((_, vertex) => flags[vertex]));
  const isWhole = pieces.every((piece, vertex) => flags[vertex] || !chosen.has(piece));
  return isWhole && 2 * flags.filter(Boolean).length > flags.length;
}

/**
 * A mesh gets the automatic set-up. A part of one, or a mesh in which that finds nothing loose, becomes
 * the region of a new cloth, and leaves any cloth that it was in.
 */
export async function makeCloth(
  spec: SpecDocument,
  mesh: BindMesh,
  flags: Uint8Array,
): Promise<void> {
  const { node, name } = mesh.surface;
  const count = spec.state.cloths.length;
  const swings = ({ cloths }: Evaluation): boolean =>
    cloths.slice(count).some((each) => movesAny(each, node, flags));
  if (standsForMesh(mesh, flags) && (await spec.apply(() => ({ cloth: { node } }), swings))) return;
  await spec.apply((draft, state) => {
    const file = spec.opening.paintFile;
    const taken = state.cloths.flatMap((each, cloth) =>
      movesAny(each, node, flags)
        ? filling({ cloth, coefficient: 'region' }, new Map([[node, flags]]), 0)
        : [],
    );
    const others = painted(draft, state, taken, file);
    const region = new Float32Array(flags);
    const map = unusedMapName(`${name}_part`, state);
    const own = paintedMap(map, [[node, region]], others, file);
    const changes = [
      ...others.changes,
      ...own.changes,
      { path: ['cloth', state.cloths.length, 'name'], value: map },
    ];
    return { layers: own.layers, changes, cloth: { node, region, map } };
  });
}
