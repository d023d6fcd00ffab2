import * as THREE from 'three';
import type { Channel } from '../model/channels';
import type { Brush } from '../model/editor';
import { mixed, type Paint } from '../model/painting';
import type { BindMesh, Floats } from '../types';

/** Returns the brush's centre and, if it is mirrored, its image on the character's other side. */
export function brushCentres(
  place: THREE.Vector3,
  mesh: BindMesh,
  { mirror }: Brush,
): THREE.Vector3[] {
  if (mirror === 'none') return [place];
  const axis = mirror === 'x' ? 0 : 2;
  return [place, place.clone().setComponent(axis, 2 * mesh.axis[axis] - place.getComponent(axis))];
}

/** Returns the brush's weight at each vertex, for a drag from one place to another. */
function weightsAlong(
  from: THREE.Vector3,
  to: THREE.Vector3,
  positions: Floats,
  { radius, falloff, strength }: Brush,
  weights: Floats,
): void {
  const { x, y, z } = to.clone().sub(from);
  const perSquared = 1 / (x * x + y * y + z * z || 1);
  for (let i = 0; i < weights.length; ++i) {
    const dx = positions[3 * i] - from.x;
    const dy = positions[3 * i + 1] - from.y;
    const dz = positions[3 * i + 2] - from.z;
    const along = Math.min(Math.max((dx * x + dy * y + dz * z) * perSquared, 0), 1);
    const squared = (dx - along * x) ** 2 + (dy - along * y) ** 2 + (dz - along * z) ** 2;
    if (squared >= radius * radius) continue;
    const inside = 1 - Math.sqrt(squared) / radius;
    weights[i] = Math.max(
      weights[i],
      strength * (inside >= falloff ? 1 : THREE.MathUtils.smoothstep(inside, 0, falloff)),
    );
  }
}

/** Moves each value towards the mean around its welded point, by the brush's weight there. */
function smooth(
  { surface: { triangles }, points }: BindMesh,
  weights: Floats,
  values: Floats,
): void {
  const sums = new Float32Array(points.length);
  const counts = new Float32Array(points.length);
  for (let i = 0; i < triangles.length; i += 3) {
    const a = triangles[i],
      b = triangles[i + 1],
      c = triangles[i + 2];
    if (weights[a] + weights[b] + weights[c] === 0) continue;
    const mean = (values[a] + values[b] + values[c]) / 3;
    for (let corner = 0; corner < 3 && Number.isFinite(mean); ++corner) {
      sums[points[triangles[i + corner]]] += mean;
      ++counts[points[triangles[i + corner]]];
    }
  }
  for (let i = 0; i < values.length; ++i) {
    if (weights[i] > 0 && counts[points[i]] > 0)
      values[i] = mixed(values[i], sums[points[i]] / counts[points[i]], weights[i]);
  }
}

/** One drag of the brush. Its channels show the result at once, ahead of the program. */
export class BrushDrag {
  readonly channels: Channel[];
  /** By node, the most weight that the brush has had at each vertex. */
  private readonly shares = new Map<number, Floats>();
  private last: THREE.Vector3[] | null = null;

  constructor(
    private readonly brush: Brush,
    private readonly before: { channel: Channel; value: number }[],
    readonly meshes: BindMesh[],
  ) {
    this.channels = before.map(({ channel }) => ({
      id: channel.id,
      values: new Map([...channel.values].map(([node, values]) => [node, values.slice()])),
    }));
  }

  /** Goes on to `centres`. Null lifts the brush, where the pointer has left the mesh. */
  moveTo(centres: THREE.Vector3[] | null): void {
    // A leap from one limb to another must not paint what lies between them.
    const isLeap =
      !centres || !this.last || this.last[0].distanceTo(centres[0]) > 4 * this.brush.radius;
    const from = isLeap ? centres : this.last;
    this.last = centres;
    for (const mesh of centres ? this.meshes : []) {
      const weights = new Float32Array(mesh.points.length);
      centres!.forEach((centre, i) =>
        weightsAlong(from![i], centre, mesh.positions, this.brush, weights),
      );
      if (weights.some((weight) => weight > 0)) this.apply(mesh, weights);
    }
  }

  paints(): Paint[] {
    return this.channels.flatMap(({ id, values }, i) =>
      [...this.shares].map(([node, shares]) => ({
        id,
        node,
        shares: this.brush.mode === 'smooth' ? shares.map(Math.sign) : shares,
        targets: { paint: this.before[i].value, smooth: values.get(node)!, erase: null }[
          this.brush.mode
        ],
      })),
    );
  }

  private apply(mesh: BindMesh, weights: Floats): void {
    const { node } = mesh.surface;
    const shares = this.shares.get(node) ?? new Float32Array(weights.length);
    this.shares.set(node, shares);
    for (let i = 0; i < shares.length; ++i) shares[i] = Math.max(shares[i], weights[i]);
    this.before.forEach(({ channel, value }, which) => {
      const start = channel.values.get(node)!;
      const values = this.channels[which].values.get(node)!;
      if (this.brush.mode === 'smooth') return smooth(mesh, weights, values);
      // Only the program knows what lies under a coefficient's paint.
      if (this.brush.mode === 'erase' && !('map' in channel.id)) return;
      const target = this.brush.mode === 'erase' ? 0 : value;
      for (let i = 0; i < values.length; ++i) {
        if (weights[i] > 0 && !Number.isNaN(start[i]))
          values[i] = mixed(start[i], target, shares[i]);
      }
    });
  }
}
