import * as THREE from 'three';

const FLOATS_IN_CAPSULE = 8;
const UP = new THREE.Vector3(0, 1, 0);

/** Draws capsule colliders, each as two spheres and the lines between them. */
export class Capsules extends THREE.LineSegments {
  constructor() {
    super(
      new THREE.BufferGeometry(),
      new THREE.LineBasicMaterial({
        color: 0x5fd4e8,
        depthTest: false,
        transparent: true,
        opacity: 0.55,
      }),
    );
    this.frustumCulled = false;
  }

  place(numbers: Float32Array): void {
    const points: THREE.Vector3[] = [];
    for (let first = 0; first < numbers.length; first += FLOATS_IN_CAPSULE) {
      const ends = [0, 3].map((at) => new THREE.Vector3().fromArray(numbers, first + at));
      const axis = ends[1].clone().sub(ends[0]);
      const turn = new THREE.Quaternion().setFromUnitVectors(
        UP,
        axis.length() > 0 ? axis.normalize() : UP,
      );
      const on = (end: number, around: number, down: number): THREE.Vector3 =>
        new THREE.Vector3()
          .setFromSphericalCoords(numbers[first + 6 + end], down, around)
          .applyQuaternion(turn)
          .add(ends[end]);
      const step = Math.PI / 8;
      for (let i = 0; i < 16; ++i) {
        for (const end of [0, 1])
          points.push(on(end, i * step, 4 * step), on(end, (i + 1) * step, 4 * step));
        if (i % 4 !== 0) continue;
        points.push(on(0, i * step, 4 * step), on(1, i * step, 4 * step));
        for (let j = 0; j < 8; ++j) {
          const end = j < 4 ? 1 : 0;
          points.push(on(end, i * step, j * step), on(end, i * step, (j + 1) * step));
        }
      }
    }
    this.geometry.dispose();
    this.geometry = new THREE.BufferGeometry().setFromPoints(points);
  }
}
