import * as THREE from 'three';
import { Signal } from '../signal';
import type { Clip, Frames, Surface } from '../types';
import { Capsules } from './capsules';
import type { Materials } from './materials';
import { MeshView } from './mesh_view';
import { Viewport } from './viewport';

/** About how many of a mesh's vertices tell where it is. */
const SAMPLED_VERTICES = 200;

function inFrame<Numbers extends Float32Array | Int8Array>(
  numbers: Numbers,
  clip: Clip,
  frame: number,
): Numbers {
  const size = numbers.length / clip.frames;
  return numbers.subarray(frame * size, (frame + 1) * size) as Numbers;
}

/** Plays a baked clip. */
export class Player {
  readonly viewport = new Viewport('The baked clip');
  readonly changed = new Signal();
  clip: Clip | null = null;
  /** An index into the clip's recorded frames. */
  frame = 0;
  isPlaying = !matchMedia('(prefers-reduced-motion)').matches;
  showsSkinning = false;
  showsColliders = false;
  isWireframe = false;
  isShown = (surface: Surface): boolean => !surface.isHidden;

  private views: MeshView[] = [];
  private readonly capsules = new Capsules();
  private readonly marker = new THREE.Points(
    new THREE.BufferGeometry().setFromPoints([new THREE.Vector3()]),
    new THREE.PointsMaterial({
      color: 0xff4d6a,
      size: 14,
      sizeAttenuation: false,
      depthTest: false,
      transparent: true,
    }),
  );
  private marked: { node: number; vertex: number } | null = null;
  /** Where the character is, if it travels so far that the camera has to follow it. */
  private followed: THREE.Vector3 | null = null;
  /** The time in milliseconds at which the clip's first frame was shown, or would have been. */
  private start = 0;

  constructor(private readonly materials: Materials) {
    this.viewport.scene.add(this.capsules, this.marker);
    this.viewport.lookFrom(0.6, 0.1);
    const advance = (now: number): void => {
      requestAnimationFrame(advance);
      if (!this.isPlaying || !this.clip) return;
      const frame =
        Math.floor(Math.max(now - this.start, 0) / this.frameLength()) % this.clip.frames;
      if (frame === this.frame) return;
      this.frame = frame;
      this.update();
    };
    requestAnimationFrame(advance);
  }

  /** A new bake of the same clip goes on from the same frame, and keeps the view. */
  show(clip: Clip): void {
    const isAnother = clip.name !== this.clip?.name;
    const earlier = this.views;
    this.clip = clip;
    this.marked = null;
    this.views = clip.meshes.map(({ surface, baked }) => {
      const positions = new THREE.BufferAttribute(inFrame(baked.positions, clip, 0).slice(), 3);
      const normals = new THREE.BufferAttribute(inFrame(baked.normals, clip, 0).slice(), 3, true);
      return new MeshView(surface, positions, normals, this.materials);
    });
    for (const view of this.views) this.viewport.scene.add(view.object);
    for (const view of earlier) view.object.removeFromParent();
    this.seek(isAnother ? 0 : Math.min(this.frame, clip.frames - 1));
    // The old meshes are disposed of a frame later, so that three.js reuses their shaders.
    requestAnimationFrame(() => earlier.forEach((view) => view.dispose()));
    if (isAnother) this.fitAll();
  }

  fitAll(): void {
    if (!this.clip) return;
    const own = this.boundsIn(this.frame);
    const whole = own.clone();
    for (let frame = 0; frame < this.clip.frames; frame += 4) whole.union(this.boundsIn(frame));
    const size = (box: THREE.Box3): number => box.getSize(new THREE.Vector3()).length();
    this.followed = size(whole) > 1.3 * size(own) ? this.groundPlace() : null;
    this.viewport.fit(this.followed ? own.expandByScalar(0.08 * size(own)) : whole);
  }

  set(changes: Partial<Player>): void {
    Object.assign(this, changes);
    this.update();
  }

  togglePlaying(): void {
    this.isPlaying = !this.isPlaying;
    this.seek(this.frame);
  }

  pauseAt(frame: number): void {
    this.isPlaying = false;
    this.seek(THREE.MathUtils.euclideanModulo(frame, this.clip?.frames ?? 1));
  }

  /** Stops at a frame, by its number in the whole clip, and marks a vertex. */
  pauseAndMark(frame: number, place: { node: number; vertex: number } | null): void {
    this.marked = place;
    this.pauseAt(Math.floor(frame / (this.clip?.stride ?? 1)));
  }

  private update(): void {
    const clip = this.clip;
    this.marker.visible = false;
    clip?.meshes.forEach(({ surface, baked, skinned }, i) => {
      const view = this.views[i];
      view.object.visible = this.isShown(surface);
      view.setWireframe(this.isWireframe);
      const frames: Frames = (this.showsSkinning && skinned) || baked;
      const { position, normal } = view.geometry.attributes;
      position.array.set(inFrame(frames.positions, clip, this.frame));
      position.needsUpdate = true;
      if (normal) {
        normal.array.set(inFrame(frames.normals, clip, this.frame));
        normal.needsUpdate = true;
      }
      if (this.marked?.node !== surface.node) return;
      this.marker.position.fromArray(position.array, 3 * this.marked.vertex);
      this.marker.visible = true;
    });
    this.capsules.visible = this.showsColliders;
    if (clip && this.showsColliders) this.capsules.place(clip.capsules[this.frame]);
    if (this.followed) {
      const place = this.groundPlace();
      this.viewport.shift(place.clone().sub(this.followed));
      this.followed = place;
    }
    this.viewport.redraw();
    this.changed.send();
  }

  private seek(frame: number): void {
    this.frame = frame;
    this.start = performance.now() - frame * this.frameLength();
    this.update();
  }

  private frameLength(): number {
    return this.clip ? (1000 * this.clip.stride) / this.clip.fps : 1;
  }

  private samplesIn(frame: number): THREE.Vector3[] {
    const clip = this.clip;
    return (clip?.meshes ?? [])
      .filter(({ surface }) => this.isShown(surface))
      .flatMap(({ baked }) => {
        const positions = inFrame(baked.positions, clip!, frame);
        const stride = Math.ceil(positions.length / 3 / SAMPLED_VERTICES);
        return Array.from({ length: positions.length / 3 / stride }, (_, i) =>
          new THREE.Vector3().fromArray(positions, 3 * i * stride),
        );
      });
  }

  private boundsIn(frame: number): THREE.Box3 {
    return new THREE.Box3().setFromPoints(this.samplesIn(frame));
  }

  private groundPlace(): THREE.Vector3 {
    const samples = this.samplesIn(this.frame);
    return samples
      .reduce((sum, each) => sum.addScaledVector(each, 1 / samples.length), new THREE.Vector3())
      .setY(0);
  }
}
