// Widens picked vertices to whole units, and combines them with the selection.
import type { Selection } from '../model/channels';
import type { SelectionUnit } from '../model/editor';
import type { BindMesh } from '../types';

type Combination = 'replace' | 'add' | 'remove';

function materialLabels({ surface, points }: BindMesh): Uint32Array {
  const labels = new Uint32Array(points.length);
  for (const { firstTriangle, triangles, material } of surface.primitives) {
    const label = surface.primitives.findIndex((each) => each.material === material);
    for (const vertex of surface.triangles.subarray(
      3 * firstTriangle,
      3 * (firstTriangle + triangles),
    ))
      labels[vertex] = label;
  }
  return labels;
}

function sharing(labels: Uint32Array, flags: Uint8Array): Uint8Array {
  const chosen = new Set(labels.filter((_, vertex) => flags[vertex]));
  return Uint8Array.from(labels, (label) => (chosen.has(label) ? 1 : 0));
}

/** The copies of a vertex at a seam always come with it, since they move as one. */
export function widened(mesh: BindMesh, flags: Uint8Array, unit: SelectionUnit): Uint8Array {
  const labels = {
    vertex: () => mesh.points,
    piece: () => mesh.pieces,
    island: () => mesh.islands,
    material: () => materialLabels(mesh),
    mesh: () => new Uint32Array(flags.length),
  }[unit]();
  return sharing(mesh.points, sharing(labels, flags));
}

/** Returns the selection of the one unit that `vertex` is in. */
export function selectionAt(mesh: BindMesh, vertex: number, unit: SelectionUnit): Selection {
  const flags = new Uint8Array(mesh.points.length).fill(1, vertex, vertex + 1);
  return new Map([[mesh.surface.node, widened(mesh, flags, unit)]]);
}

export function combined(
  selection: Selection,
  picked: Selection,
  combination: Combination,
): Selection {
  const result: Selection = new Map(combination === 'replace' ? [] : selection);
  for (const [node, flags] of picked) {
    const earlier = result.get(node);
    const next = flags.map((flag, i) =>
      flag ? Number(combination !== 'remove') : (earlier?.[i] ?? 0),
    );
    if (next.includes(1)) result.set(node, next);
    else result.delete(node);
  }
  return result;
}

export function wholeMeshes(meshes: BindMesh[]): Selection {
  return new Map(
    meshes.map(({ surface, points }) => [surface.node, new Uint8Array(points.length).fill(1)]),
  );
}
