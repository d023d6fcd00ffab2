import * as THREE from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';

const FIELD_OF_VIEW = 30;
const KEY_TURN = Math.PI / 12;

/** A canvas with a camera that orbits. It draws only when it is asked to. */
export class Viewport {
  readonly scene = new THREE.Scene();
  readonly camera = new THREE.PerspectiveCamera(FIELD_OF_VIEW);
  readonly canvas: HTMLCanvasElement;
  readonly controls: OrbitControls;
  private readonly renderer = new THREE.WebGLRenderer({ antialias: true });
  /** What the camera is to fit once the canvas has a size. */
  private pendingFit: THREE.Box3 | null = null;
  private isDue = false;

  constructor(label: string) {
    this.canvas = this.renderer.domElement;
    this.canvas.tabIndex = 0;
    this.canvas.ariaLabel = `${label}. The arrow keys turn it, and plus and minus zoom.`;
    this.controls = new OrbitControls(this.camera, this.canvas);
    this.controls.zoomToCursor = true;
    this.controls.mouseButtons.MIDDLE = THREE.MOUSE.PAN;
    this.controls.addEventListener('change', () => this.redraw());
    this.camera.position.set(0, 0.1, 1);

    const lamp = new THREE.DirectionalLight(0xffffff, 1.9);
    lamp.position.set(0.5, 0.7, 1);
    this.camera.add(lamp, lamp.target);
    this.scene.add(this.camera, new THREE.HemisphereLight(0xffffff, 0x70757f, 1.5));
    this.scene.background = new THREE.Color(0x2b2e34);
    new ResizeObserver(() => this.resize()).observe(this.canvas);
    this.canvas.addEventListener('keydown', (event) => this.navigate(event));
  }

  /** Moves the camera so that `box` fills the view, and keeps its direction. */
  fit(box: THREE.Box3): void {
    this.pendingFit = this.canvas.clientWidth === 0 ? box : null;
    if (this.pendingFit || box.isEmpty()) return;
    const size = box.getSize(new THREE.Vector3());
    const width = Math.max(size.x, size.z);
    const half = 0.56 * Math.max(size.y, width / this.camera.aspect, 1e-3);
    const distance = half / Math.tan(THREE.MathUtils.degToRad(FIELD_OF_VIEW / 2)) + size.z / 2;
    const direction = this.camera.position.clone().sub(this.controls.target).normalize();
    box.getCenter(this.controls.target);
    this.camera.position.copy(this.controls.target).addScaledVector(direction, distance);
    this.controls.update();
    this.redraw();
  }

  /** Moves the camera, and what it looks at, by `offset`. */
  shift(offset: THREE.Vector3): void {
    this.camera.position.add(offset);
    this.controls.target.add(offset);
  }

  /** Turns the camera to look from this many radians round, and from this many above. */
  lookFrom(around: number, above: number): void {
    const place = new THREE.Vector3().setFromSphericalCoords(
      this.controls.getDistance(),
      Math.PI / 2 - above,
      around,
    );
    this.camera.position.copy(this.controls.target).add(place);
    this.controls.update();
  }

  /** Returns where `place` is on the screen, in CSS pixels. Beyond the camera, z is above 1. */
  toScreen(
    place: THREE.Vector3,
    bounds: DOMRect = this.canvas.getBoundingClientRect(),
  ): THREE.Vector3 {
    const { x, y, z } = place.project(this.camera);
    return place.set(
      bounds.left + ((1 + x) * bounds.width) / 2,
      bounds.top + ((1 - y) * bounds.height) / 2,
      z,
    );
  }

  rayThrough(x: number, y: number): THREE.Ray {
    const { left, top, width, height } = this.canvas.getBoundingClientRect();
    const caster = new THREE.Raycaster();
    this.camera.updateMatrixWorld();
    caster.setFromCamera(
      new THREE.Vector2((2 * (x - left)) / width - 1, 1 - (2 * (y - top)) / height),
      this.camera,
    );
    return caster.ray;
  }

  redraw(): void {
    if (this.isDue) return;
    this.isDue = true;
    requestAnimationFrame(() => {
      this.isDue = false;
      if (this.canvas.clientWidth === 0) return;
      this.camera.near = this.controls.getDistance() / 50;
      this.camera.far = this.controls.getDistance() * 200;
      this.camera.updateProjectionMatrix();
      this.renderer.render(this.scene, this.camera);
    });
  }

  private resize(): void {
    const { clientWidth, clientHeight } = this.canvas;
    if (clientWidth === 0 || clientHeight === 0) return;
    this.renderer.setPixelRatio(devicePixelRatio);
    this.renderer.setSize(clientWidth, clientHeight, false);
    this.camera.aspect = clientWidth / clientHeight;
    if (this.pendingFit) this.fit(this.pendingFit);
    this.redraw();
  }

  private navigate(event: KeyboardEvent): void {
    const around = this.controls.getAzimuthalAngle();
    const above = Math.PI / 2 - this.controls.getPolarAngle();
    const zoom = (factor: number): void => {
      this.camera.position.lerp(this.controls.target, 1 - factor);
      this.controls.update();
    };
    const actions: Record<string, (() => void) | undefined> = {
      ArrowLeft: () => this.lookFrom(around + KEY_TURN, above),
      ArrowRight: () => this.lookFrom(around - KEY_TURN, above),
      ArrowUp: () => this.lookFrom(around, Math.min(above + KEY_TURN, 1.5)),
      ArrowDown: () => this.lookFrom(around, Math.max(above - KEY_TURN, -1.5)),
      '+': () => zoom(0.8),
      '-': () => zoom(1.25),
    };
    if (event.ctrlKey || event.metaKey || !actions[event.key]) return;
    event.preventDefault();
    actions[event.key]?.();
  }
}
