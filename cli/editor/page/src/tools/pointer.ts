import * as THREE from 'three';
import type { Selection } from '../model/channels';
import type { Editor } from '../model/editor';
import { Signal } from '../signal';
import { isFree, type BindMesh } from '../types';
import type { BindView } from '../view/bind_view';
import { brushCentres, BrushDrag } from './brush_drag';
import { boneAt, firstHit, placeOf, verticesWithin, type Hit } from './picking';
import { combined, selectionAt, widened } from './selecting';

/** A drag of fewer CSS pixels than this is a click. */
const LEAST_DRAG = 4;

/** Turns the pointer's events in the bind shape's view into selections, paint and bone masks. */
export class PointerTools {
  readonly changed = new Signal();
  /** What is being dragged out, in the window's coordinates. */
  rectangle: THREE.Box2 | null = null;
  hover: Hit | null = null;
  hoveredBone: string | null = null;
  private start: THREE.Vector2 | null = null;
  private brushDrag: BrushDrag | null = null;

  constructor(
    private readonly editor: Editor,
    private readonly view: BindView,
  ) {
    const { canvas, controls } = view.viewport;
    controls.mouseButtons.RIGHT = THREE.MOUSE.ROTATE;
    // This must run before the camera's controls do, to say whether the drag is theirs.
    canvas.addEventListener('pointerdown', (event) => this.press(event), { capture: true });
    canvas.addEventListener('pointermove', (event) => this.move(event));
    canvas.addEventListener('pointerup', (event) => this.release(event));
    canvas.addEventListener('pointercancel', () => this.end());
    canvas.addEventListener('pointerleave', () => this.showHover(null));
    editor.changed.listen(() => this.showHover(this.hover));
  }

  private hitAt({ clientX, clientY }: PointerEvent, meshes: BindMesh[]): Hit | null {
    return firstHit(this.view.viewport.rayThrough(clientX, clientY), meshes);
  }

  private boneUnder({ clientX, clientY }: PointerEvent): string | null {
    return boneAt(clientX, clientY, this.editor.character.bones, this.view.viewport)?.name ?? null;
  }

  private paintableMeshes(): BindMesh[] {
    const first = this.editor.brushedChannels().at(0);
    return this.editor.shownMeshes().filter((each) => first?.channel.values.has(each.surface.node));
  }

  private press(event: PointerEvent): void {
    const { controls, canvas } = this.view.viewport;
    const isTaken = event.button === 0 && event.isPrimary && !event.altKey && this.begin(event);
    controls.mouseButtons.LEFT = isTaken ? null : THREE.MOUSE.ROTATE;
    controls.touches.ONE = isTaken ? null : THREE.TOUCH.ROTATE;
    if (isTaken) canvas.setPointerCapture(event.pointerId);
  }

  /** Returns whether the tool takes the drag. */
  private begin(event: PointerEvent): boolean {
    const { editor } = this;
    if (editor.tool === 'select') {
      this.start = new THREE.Vector2(event.clientX, event.clientY);
      return true;
    }
    if (editor.tool === 'bones') {
      const bone = this.boneUnder(event);
      if (bone !== null) editor.toggleBone(bone);
      return bone !== null;
    }
    const front = this.hitAt(event, editor.shownMeshes());
    if (!front) return false;
    if (editor.tab !== 'maps' && !editor.brush.isOn.region)
      editor.focusOn(front.mesh.surface.node, front.vertex);
    const meshes = this.paintableMeshes();
    if (meshes.length === 0) {
      const lack =
        editor.tab === 'maps'
          ? 'Choose a painted map, or add one.'
          : editor.cloth
            ? 'Switch the brush on beside a coefficient.'
            : 'Select a part and make it cloth first.';
      editor.set({ failure: `There is nothing to paint. ${lack}` });
      return false;
    }
    this.brushDrag = new BrushDrag(
      { ...editor.brush, mode: event.shiftKey ? 'smooth' : editor.brush.mode },
      editor.brushedChannels(),
      meshes,
    );
    editor.brushed = this.brushDrag.channels;
    this.move(event);
    return true;
  }

  private move(event: PointerEvent): void {
    const { editor } = this;
    const here = new THREE.Vector2(event.clientX, event.clientY);
    if (this.start && (this.rectangle || this.start.distanceTo(here) > LEAST_DRAG)) {
      this.rectangle = new THREE.Box2().setFromPoints([this.start, here]);
    }
    this.hoveredBone = editor.tool === 'bones' ? this.boneUnder(event) : null;
    const isIdle = event.buttons === 0 && editor.tool !== 'bones';
    const meshes = this.brushDrag?.meshes ?? (isIdle ? editor.shownMeshes() : []);
    const hit = this.hitAt(event, meshes);
    if (this.brushDrag) {
      this.brushDrag.moveTo(hit && brushCentres(hit.place, hit.mesh, editor.brush));
      this.view.update();
    }
    this.showHover(hit);
  }

  private showHover(hit: Hit | null): void {
    const { editor, view } = this;
    const wasShown = this.hover !== null;
    this.hover = hit;
    const centres =
      hit && editor.tool === 'paint' ? brushCentres(hit.place, hit.mesh, editor.brush) : [];
    view.brush.show(centres, editor.brush.radius, view.viewport.camera);
    const limits = editor.state.cloths
      .flatMap((each) => each.meshes)
      .find(
        (each) => each.node === hit?.mesh.surface.node && isFree(each.limits, hit.vertex),
      )?.limits;
    view.limits.visible = false;
    if (hit && limits && !this.brushDrag && editor.tab !== 'maps')
      view.limits.show(placeOf(hit.mesh, hit.vertex), limits, hit.vertex);
    if (hit || wasShown) view.viewport.redraw();
    this.changed.send();
  }

  private release(event: PointerEvent): void {
    if (this.start) {
      const combination =
        event.ctrlKey || event.metaKey ? 'remove' : event.shiftKey ? 'add' : 'replace';
      const picked = this.rectangle ? this.pickWithin(this.rectangle) : this.pickAt(event);
      this.editor.set({ selection: combined(this.editor.selection, picked, combination) });
    }
    this.end();
  }

  private end(): void {
    const { editor, brushDrag } = this;
    this.start = this.rectangle = this.brushDrag = null;
    this.changed.send();
    if (!brushDrag) return;
    editor.attempt(
      editor.paint(brushDrag.paints()).finally(() => {
        if (editor.brushed === brushDrag.channels) editor.set({ brushed: [] });
      }),
    );
  }

  private pickAt(event: PointerEvent): Selection {
    const hit = this.hitAt(event, this.editor.shownMeshes());
    if (!hit) return new Map();
    const { mesh, vertex } = hit;
    this.editor.focusOn(mesh.surface.node, vertex);
    // Until there is cloth, one vertex is of no use.
    const { unit, cloth } = this.editor;
    return selectionAt(mesh, vertex, unit === 'vertex' && !cloth ? 'piece' : unit);
  }

  /** It takes from the meshes in focus. If it meets none of those, it focuses the one that it meets most. */
  private pickWithin(area: THREE.Box2): Selection {
    const { editor } = this;
    const within = (meshes: BindMesh[]): { mesh: BindMesh; flags: Uint8Array; count: number }[] =>
      meshes
        .map((mesh) => ({
          mesh,
          flags: verticesWithin(area, mesh, this.view.viewport, editor.isWireframe),
        }))
        .map((each) => ({ ...each, count: each.flags.reduce((sum, flag) => sum + flag, 0) }))
        .filter((each) => each.count > 0);
    let found = within(editor.focusedMeshes());
    if (found.length === 0) {
      found = within(editor.shownMeshes())
        .sort((a, b) => b.count - a.count)
        .slice(0, 1);
      for (const { mesh } of found) editor.focusOn(mesh.surface.node);
    }
    return new Map(
      found.map(({ mesh, flags }) => [mesh.surface.node, widened(mesh, flags, editor.unit)]),
    );
  }
}
