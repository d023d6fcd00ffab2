// Finds what lies under the pointer.
import * as THREE from 'three';
import { MeshBVH } from 'three-mesh-bvh';
import type { BindMesh, Bone } from '../types';
import type { Viewport } from '../view/viewport';

/** A bone can be picked from this many CSS pixels away. */
const BONE_REACH = 14;

export interface Hit {
  mesh: BindMesh;
  place: THREE.Vector3;
  distance: number;
  /** The nearest corner of the triangle that was hit. */
  vertex: number;
}

const trees = new WeakMap<BindMesh, MeshBVH>();

export function treeOf(mesh: BindMesh): MeshBVH {
  if (!trees.has(mesh)) {
    const geometry = new THREE.BufferGeometry().setAttribute(
      'position',
      new THREE.BufferAttribute(mesh.positions, 3),
    );
    // The tree sorts the triangles that it is given.
    trees.set(
      mesh,
      new MeshBVH(geometry.setIndex(new THREE.BufferAttribute(mesh.surface.triangles.slice(), 1))),
    );
  }
  return trees.get(mesh)!;
}

export function placeOf(mesh: BindMesh, vertex: number): THREE.Vector3 {
  return new THREE.Vector3().fromArray(mesh.positions, 3 * vertex);
}

export function firstHit(ray: THREE.Ray, meshes: BindMesh[]): Hit | null {
  let first: Hit | null = null;
  for (const mesh of meshes) {
    const hit = treeOf(mesh).raycastFirst(ray, THREE.DoubleSide);
    if (!hit?.face || hit.distance >= (first?.distance ?? Infinity)) continue;
    const away = (vertex: number): number => placeOf(mesh, vertex).distanceToSquared(hit.point);
    const triangle = [hit.face.a, hit.face.b, hit.face.c].sort((a, b) => away(a) - away(b));
    first = { mesh, place: hit.point, distance: hit.distance, vertex: triangle[0] };
  }
  return first;
}

/** Flags the mesh's vertices within a rectangle of the screen, but for those that it hides itself. */
export function verticesWithin(
  area: THREE.Box2,
  mesh: BindMesh,
  viewport: Viewport,
  seesThrough: boolean,
): Uint8Array {
  const bounds = viewport.canvas.getBoundingClientRect();
  const eye = viewport.camera.position;
  const ray = new THREE.Ray(eye);
  return Uint8Array.from(mesh.points, (_, vertex) => {
    const place = placeOf(mesh, vertex);
    const { x, y, z } = viewport.toScreen(place.clone(), bounds);
    if (z > 1 || !area.containsPoint(new THREE.Vector2(x, y))) return 0;
    if (seesThrough) return 1;
    const before = 0.998 * place.distanceTo(eye);
    return treeOf(mesh).raycastFirst(ray.lookAt(place), THREE.DoubleSide, 0, before) ? 0 : 1;
  });
}

/** Returns the bone whose joint is at the pointer or, failing that, whose link to a child is. */
export function boneAt(x: number, y: number, bones: Bone[], viewport: Viewport): Bone | null {
  const pointer = new THREE.Vector3(x, y, 0);
  const places = new Map(
    bones.map((each) => [each.node, viewport.toScreen(new THREE.Vector3(...each.place)).setZ(0)]),
  );
  let best: { node: number | null; distance: number } = { node: null, distance: BONE_REACH };
  for (const { node, parent } of bones) {
    const own = places.get(node)!;
    if (own.distanceTo(pointer) < best.distance) best = { node, distance: own.distanceTo(pointer) };
    if (parent === null) continue;
    const nearest = new THREE.Line3(places.get(parent), own).closestPointToPoint(
      pointer,
      true,
      new THREE.Vector3(),
    );
    const distance = nearest.distanceTo(pointer) + BONE_REACH / 2;
    if (distance < best.distance) best = { node: parent, distance };
  }
  return bones.find((each) => each.node === best.node) ?? null;
}
