import { Signal } from '../signal';
import type { BindMesh, Change, Character, Cloth, Evaluation, NamedMap } from '../types';
import { channelOf, type Channel, type ChannelId, type Selection } from './channels';
import type { SpecDocument } from './document';
import { namedBones, toggledBone, unusedMapName } from './map_edits';
import { painted, type Paint } from './painting';

export type Tool = 'select' | 'paint' | 'bones';
export type Tab = 'vertices' | 'maps' | 'settings' | 'spec';
export type SelectionUnit = 'vertex' | 'piece' | 'island' | 'material' | 'mesh';

export const BRUSH_RADII = { least: 0.005, most: 1 };

export interface Brush {
  mode: 'paint' | 'smooth' | 'erase';
  /** It is in metres. */
  radius: number;
  /** The share of the radius over which it fades. */
  falloff: number;
  strength: number;
  mirror: 'none' | 'x' | 'z';
  /** The coefficients that it changes. */
  isOn: Record<string, boolean | undefined>;
  values: Record<string, number | undefined>;
  mapValue: number;
}

/** What the user is doing and looking at. None of it is saved. */
export class Editor {
  readonly changed = new Signal();
  readonly character: Character;
  tool: Tool = 'select';
  tab: Tab = 'vertices';
  unit: SelectionUnit = 'vertex';
  isWireframe = false;
  hidden: Set<number>;
  selection: Selection = new Map();
  /** The meshes that a rectangle selects from. */
  focus: number[] = [];
  clothIndex = 0;
  /** The coefficient that tints the mesh, or null for none. */
  tinted: string | null = 'max_distance';
  isMapTinted = true;
  /** The last thing that failed, if no field shows it. */
  failure: string | null = null;
  readonly brush: Brush = {
    mode: 'paint',
    radius: 0.08,
    falloff: 0.5,
    strength: 1,
    mirror: 'none',
    isOn: { max_distance: true },
    values: { max_distance: 0 },
    mapValue: 1,
  };
  /** The channels that a drag of the brush is changing, ahead of the program. */
  brushed: Channel[] = [];

  constructor(readonly spec: SpecDocument) {
    this.character = spec.opening.character;
    const surfaces = this.character.meshes.map((each) => each.surface);
    this.hidden = new Set(
      surfaces
        .filter((each) => each.isHidden || each.finest !== each.node)
        .map((each) => each.node),
    );
    const sizes = this.state.cloths.map(({ meshes }) => meshes[0].limits.length);
    this.chooseCloth(Math.max(sizes.indexOf(Math.max(...sizes)), 0));
    let earlier = this.state.cloths;
    spec.changed.listen(() => {
      this.keepChosenCloth(earlier);
      earlier = this.state.cloths;
    });
  }

  get state(): Evaluation {
    return this.spec.state;
  }

  get cloth(): Cloth | undefined {
    return this.state.cloths.at(this.clothIndex);
  }

  set(changes: Partial<Editor>): void {
    Object.assign(this, changes);
    this.changed.send();
  }

  setBrush(changes: Partial<Brush>): void {
    Object.assign(this.brush, changes);
    this.changed.send();
  }

  /** Bones are clicked for a map, and the brush needs the tab that says what it paints. */
  chooseTool(tool: Tool): void {
    const tab = tool === 'bones' || this.tab === 'maps' ? 'maps' : 'vertices';
    this.set({ tool, tab: tool === 'select' ? this.tab : tab });
  }

  chooseTab(tab: Tab): void {
    this.set({ tab, tool: this.tool === 'bones' && tab !== 'maps' ? 'select' : this.tool });
  }

  chooseCloth(clothIndex: number): void {
    this.set({
      clothIndex,
      focus: this.state.cloths.at(clothIndex)?.meshes.map((each) => each.node) ?? [],
    });
  }

  /** Focuses a mesh, and chooses the cloth that holds `vertex` or, without one, any cloth on it. */
  focusOn(node: number, vertex?: number): void {
    const has = (cloth: Cloth | undefined): boolean =>
      cloth?.meshes.some(
        (each) => each.node === node && (vertex === undefined || each.values.region[vertex] > 0),
      ) ?? false;
    const index = has(this.cloth) ? this.clothIndex : this.state.cloths.findIndex(has);
    if (index >= 0) this.chooseCloth(index);
    else this.set({ focus: [node] });
  }

  chooseMap(name: string): void {
    this.spec.shownMap = name;
    this.attempt(this.spec.refresh());
  }

  /** Adds the bone to the shown bone mask, or takes it out. If none is shown, it starts one. */
  toggleBone(bone: string): void {
    const { spec } = this;
    const map = this.currentMap();
    if (!spec.shownMap || (map && !namedBones(map)))
      spec.shownMap = unusedMapName('bones', spec.state);
    const name = spec.shownMap;
    this.attempt(spec.apply((_, state) => ({ changes: [toggledBone(name, bone, state)] })));
  }

  currentMap(): NamedMap | undefined {
    return this.state.maps.find((each) => each.name === this.spec.shownMap);
  }

  meshAt(node: number): BindMesh | undefined {
    return this.character.meshes.find((each) => each.surface.node === node);
  }

  shownMeshes(): BindMesh[] {
    return this.character.meshes.filter((each) => !this.hidden.has(each.surface.node));
  }

  focusedMeshes(): BindMesh[] {
    return this.shownMeshes().filter((each) => this.focus.includes(each.surface.node));
  }

  channel(id: ChannelId): Channel | null {
    return (
      this.brushed.find((each) => JSON.stringify(each.id) === JSON.stringify(id)) ??
      channelOf(this.state, id)
    );
  }

  tintedChannel(): Channel | null {
    if (this.tab === 'maps')
      return this.isMapTinted ? this.channel({ map: this.spec.shownMap }) : null;
    return this.tinted ? this.channel({ cloth: this.clothIndex, coefficient: this.tinted }) : null;
  }

  /** Returns what the brush would change, each with the value that it paints. */
  brushedChannels(): { channel: Channel; value: number }[] {
    const { isOn, values, mapValue } = this.brush;
    const wanted: [ChannelId, number][] =
      this.tab === 'maps'
        ? this.currentMap()?.attribute
          ? [[{ map: this.spec.shownMap }, mapValue]]
          : []
        : Object.keys(isOn)
            .filter((name) => isOn[name])
            .map((coefficient) => [
              { cloth: this.clothIndex, coefficient },
              values[coefficient] ?? 0,
            ]);
    return wanted.flatMap(([id, value]) => {
      const channel = this.channel(id);
      return channel ? [{ channel, value }] : [];
    });
  }

  change(...changes: Change[]): Promise<unknown> {
    return this.spec.apply(() => ({ changes }));
  }

  paint(paints: Paint[]): Promise<unknown> {
    return this.spec.apply((draft, state) =>
      painted(draft, state, paints, this.spec.opening.paintFile),
    );
  }

  /** Shows the task's failure, for a task that no field stands for. */
  attempt(task: Promise<unknown>): void {
    this.set({ failure: null });
    task.catch((error: Error) => this.set({ failure: error.message }));
  }

  /** Keeps the same cloth chosen if others have come or gone. If it has gone, a neighbour is. */
  private keepChosenCloth(earlier: Cloth[]): void {
    const { cloths } = this.state;
    if (cloths.length === earlier.length) return this.changed.send();
    const identity = (cloth?: Cloth): string =>
      JSON.stringify([cloth?.name, cloth?.meshes.map((each) => each.node)]);
    const chosen = identity(earlier.at(this.clothIndex));
    const isStill = identity(cloths.at(this.clothIndex)) === chosen;
    const index = isStill ? this.clothIndex : cloths.findIndex((each) => identity(each) === chosen);
    this.chooseCloth(
      index >= 0 ? index : Math.max(Math.min(this.clothIndex, cloths.length - 1), 0),
    );
  }
}
