import * as THREE from 'three';
import type { Surface } from '../types';
import type { Materials } from './materials';

/** Draws one mesh of the character, with its own materials or tinted by a value at each vertex. */
export class MeshView {
  readonly geometry = new THREE.BufferGeometry();
  readonly object: THREE.Mesh;
  private readonly own: THREE.MeshLambertMaterial[];

  constructor(
    readonly surface: Surface,
    positions: THREE.BufferAttribute,
    normals: THREE.BufferAttribute,
    materials: Materials,
  ) {
    this.own = materials(surface);
    this.geometry.setIndex(new THREE.BufferAttribute(surface.triangles, 1));
    this.geometry.setAttribute('position', positions);
    if (normals.count > 0) this.geometry.setAttribute('normal', normals);
    for (const [name, { values, channels }] of Object.entries(surface.attributes)) {
      this.geometry.setAttribute(name, new THREE.BufferAttribute(values, channels));
    }
    surface.primitives.forEach(({ firstTriangle, triangles }, i) => {
      this.geometry.addGroup(3 * firstTriangle, 3 * triangles, i);
      this.own[i].flatShading = normals.count === 0;
    });
    this.object = new THREE.Mesh(this.geometry, this.own);
    this.object.frustumCulled = false;
  }

  setWireframe(isOn: boolean): void {
    for (const material of this.own) {
      material.wireframe = isOn;
      material.emissive.setScalar(isOn ? 0.08 : 0); // Dark lines would vanish in the background.
    }
  }

  untint(): void {
    this.object.material = this.own;
  }

  tint(material: THREE.Material, values: Float32Array, [low, high]: [number, number]): void {
    if (!this.geometry.hasAttribute('uv2')) {
      this.geometry.setAttribute(
        'uv2',
        new THREE.BufferAttribute(new Float32Array(2 * values.length), 2),
      );
    }
    if (!this.geometry.hasAttribute('normal')) this.geometry.computeVertexNormals();
    const places = this.geometry.getAttribute('uv2');
    const scale = 1 / (high - low || 1);
    for (let i = 0; i < values.length; ++i) {
      const hasValue = !Number.isNaN(values[i]);
      places.array[2 * i] = hasValue ? Math.min((values[i] - low) * scale, 1) : 0;
      places.array[2 * i + 1] = hasValue ? 1 : 0;
    }
    places.needsUpdate = true;
    this.object.material = material;
  }

  dispose(): void {
    this.object.removeFromParent();
    this.geometry.dispose();
    for (const material of this.own) material.dispose();
  }
}
