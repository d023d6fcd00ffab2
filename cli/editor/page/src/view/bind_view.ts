import * as THREE from 'three';
import { rangeInUse } from '../model/channels';
import type { Editor } from '../model/editor';
import { namedBones } from '../model/map_edits';
import type { Materials } from './materials';
import { tintMaterial } from './materials';
import { MeshView } from './mesh_view';
import { BrushOverlay, Dots, LimitsOverlay, SELECTED, SkeletonOverlay } from './overlays';
import { Viewport } from './viewport';

/** On a denser mesh, a dot for each vertex would hide the surface. */
const MOST_DOTS = 3000;

/** Draws the character in its bind shape, as the editor's state says. */
export class BindView {
  readonly viewport = new Viewport('The bind shape');
  readonly limits = new LimitsOverlay();
  readonly brush = new BrushOverlay();
  private readonly skeleton: SkeletonOverlay;
  private readonly tinted = tintMaterial();
  private readonly meshes: { view: MeshView; dots: Dots; selected: Dots }[];

  constructor(
    private readonly editor: Editor,
    materials: Materials,
  ) {
    this.meshes = editor.character.meshes.map((mesh) => {
      const positions = new THREE.BufferAttribute(mesh.positions, 3);
      const view = new MeshView(
        mesh.surface,
        positions,
        new THREE.BufferAttribute(mesh.normals, 3),
        materials,
      );
      const dots = new Dots(positions, 0x000000, 2);
      Object.assign(dots.material, { transparent: true, opacity: 0.4 });
      const selected = new Dots(positions, SELECTED, mesh.points.length > MOST_DOTS ? 4 : 6);
      selected.renderOrder = 1;
      selected.material.transparent = true;
      this.viewport.scene.add(view.object.add(dots, selected));
      return { view, dots, selected };
    });
    this.skeleton = new SkeletonOverlay(editor.character.bones);
    this.viewport.scene.add(this.limits, this.brush, this.skeleton);
    editor.changed.listen(() => this.update());
    this.update();
    this.fit();
  }

  /** Fits the view to the selection or, if there is none, to all that is shown. */
  fit(): void {
    const box = new THREE.Box3();
    const place = new THREE.Vector3();
    const { selection } = this.editor;
    for (const { surface, positions } of this.editor.shownMeshes()) {
      for (let vertex = 0; 3 * vertex < positions.length; ++vertex) {
        if (selection.size === 0 || selection.get(surface.node)?.[vertex])
          box.expandByPoint(place.fromArray(positions, 3 * vertex));
      }
    }
    this.viewport.fit(selection.size > 0 ? box.expandByScalar(0.05) : box);
  }

  update(): void {
    const { editor } = this;
    const channel = editor.tintedChannel();
    const range = rangeInUse(channel);
    this.tinted.wireframe = editor.isWireframe;
    for (const { view, dots, selected } of this.meshes) {
      const { node } = view.surface;
      const values = channel?.values.get(node);
      view.object.visible = !editor.hidden.has(node);
      view.setWireframe(editor.isWireframe);
      if (values) view.tint(this.tinted, values, range);
      else view.untint();
      dots.visible =
        editor.tool !== 'bones' &&
        editor.focus.includes(node) &&
        view.geometry.attributes.position.count <= MOST_DOTS;
      selected.showOnly(editor.tool === 'bones' ? undefined : editor.selection.get(node));
    }
    this.skeleton.visible = editor.tool === 'bones';
    if (this.skeleton.visible)
      this.skeleton.mark(namedBones(editor.currentMap()) ?? [], editor.state.shownMap?.bones ?? []);
    this.viewport.redraw();
  }
}
