// What the bind shape's view draws over the character.
import * as THREE from 'three';
import { FLOATS_IN_LIMITS, type Bone } from '../types';

export const SELECTED = 0xff9a2e;
const FORWARD = new THREE.Vector3(0, 0, 1);

/** Returns circles of radius 1: one around the z axis, and with `isSphere` two through it. */
function circles(colour: number, isSphere: boolean): THREE.Group {
  const points = new THREE.EllipseCurve().getPoints(64);
  const material = new THREE.LineBasicMaterial({
    color: colour,
    depthTest: false,
    transparent: true,
    opacity: isSphere ? 0.45 : 1,
  });
  const circle = (): THREE.Line =>
    new THREE.Line(new THREE.BufferGeometry().setFromPoints(points), material);
  const group = new THREE.Group().add(circle());
  if (isSphere) group.add(circle().rotateX(Math.PI / 2), circle().rotateY(Math.PI / 2));
  group.visible = false;
  return group;
}

/** Shows the ellipsoid that a vertex may move in, and the sphere that it must stay out of. */
export class LimitsOverlay extends THREE.Group {
  private readonly ellipsoid = circles(0xffffff, true);
  private readonly sphere = circles(0xff7b8f, true);

  constructor() {
    super();
    this.add(this.ellipsoid, this.sphere);
  }

  show(place: THREE.Vector3, limits: Float32Array, vertex: number): void {
    const [x, y, z, along, across, radius, distance] = limits.subarray(
      vertex * FLOATS_IN_LIMITS,
      (vertex + 1) * FLOATS_IN_LIMITS,
    );
    this.visible = true;
    this.position.copy(place);
    this.quaternion.setFromUnitVectors(FORWARD, new THREE.Vector3(x, y, z));
    this.ellipsoid.visible = Number.isFinite(along + across);
    this.ellipsoid.scale.set(across, across, along);
    this.sphere.visible = radius > 0 && Number.isFinite(radius + distance);
    this.sphere.scale.setScalar(radius);
    this.sphere.position.z = -(radius + distance);
  }
}

/** Shows where the brush is, and where its mirror image is. */
export class BrushOverlay extends THREE.Group {
  constructor() {
    super();
    this.add(circles(SELECTED, false), circles(0x9aa0aa, false));
  }

  show(centres: THREE.Vector3[], radius: number, camera: THREE.Camera): void {
    this.children.forEach((ring, i) => {
      ring.visible = i < centres.length;
      if (ring.visible) ring.position.copy(centres[i]);
      ring.quaternion.copy(camera.quaternion);
      ring.scale.setScalar(radius);
    });
  }
}

export class SkeletonOverlay extends THREE.Group {
  private readonly joints: THREE.Points;
  private readonly links: THREE.LineSegments;
  /** For each end of each link, the bone that the link belongs to. */
  private readonly owners: Bone[];

  constructor(private readonly bones: Bone[]) {
    super();
    const linked = bones.flatMap((bone) =>
      bones.filter((each) => each.node === bone.parent).map((parent) => [parent, bone]),
    );
    this.owners = linked.flatMap(([parent]) => [parent, parent]);
    const through = (list: Bone[]): THREE.BufferGeometry =>
      new THREE.BufferGeometry().setFromPoints(
        list.map((each) => new THREE.Vector3(...each.place)),
      );
    const style = { vertexColors: true, depthTest: false, transparent: true };
    this.joints = new THREE.Points(
      through(bones),
      new THREE.PointsMaterial({ ...style, size: 7, sizeAttenuation: false }),
    );
    this.links = new THREE.LineSegments(through(linked.flat()), new THREE.LineBasicMaterial(style));
    this.add(this.links, this.joints);
  }

  /** Marks the bones that the mask names, and those that it brings with them. */
  mark(named: string[], included: number[]): void {
    const colourOf = ({ name, node }: Bone): number[] => {
      if (!included.includes(node)) return new THREE.Color(0xb45cf0).toArray();
      return new THREE.Color(named.includes(name) ? SELECTED : 0xffffff).toArray();
    };
    this.joints.geometry.setAttribute(
      'color',
      new THREE.Float32BufferAttribute(this.bones.flatMap(colourOf), 3),
    );
    this.links.geometry.setAttribute(
      'color',
      new THREE.Float32BufferAttribute(this.owners.flatMap(colourOf), 3),
    );
  }
}

/** Shows some of a mesh's vertices as dots. */
export class Dots extends THREE.Points<THREE.BufferGeometry, THREE.PointsMaterial> {
  private flags: Uint8Array | undefined;

  constructor(positions: THREE.BufferAttribute, colour: number, size: number) {
    super(
      new THREE.BufferGeometry().setAttribute('position', positions),
      new THREE.PointsMaterial({ color: colour, size, sizeAttenuation: false }),
    );
    this.frustumCulled = false;
  }

  showOnly(flags: Uint8Array | undefined): void {
    this.visible = flags !== undefined;
    if (!flags || flags === this.flags) return;
    this.flags = flags;
    this.geometry.setIndex([...flags.keys()].filter((vertex) => flags[vertex]));
  }
}
