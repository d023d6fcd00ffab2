// The shapes of what the program sends. io/viewer and io/editing write them.

export type Floats = Float32Array<ArrayBuffer>;
export type Triple = [number, number, number];
export type Value = boolean | number | string | Value[] | { [key: string]: Value };
export type Table = Record<string, Value>;
export type KeyPath = (string | number)[];

export interface Surface {
  node: number;
  name: string;
  /** The index into `Looks.materials`. */
  mesh: number;
  /** The node of its finest level of detail. */
  finest: number;
  isHidden: boolean;
  triangles: Uint32Array;
  primitives: { firstTriangle: number; triangles: number; material: string; hasColours: boolean }[];
  attributes: Record<string, { values: Floats; channels: number }>;
}

export interface Look {
  colour: Triple;
  image: number | null;
  uvSet: number;
  uvScale: [number, number];
  uvOffset: [number, number];
  hasHoles: boolean;
}

export interface Looks {
  materials: Look[][];
  images: Uint8Array<ArrayBuffer>[];
}

/** A mesh's vertices in one frame after another. */
export interface Frames {
  positions: Floats;
  normals: Int8Array;
}

/** A saved page holds its frames in this form. Each number is the change since the frame before. */
export interface RoundedFrames {
  origin: Triple;
  step: number;
  positionChanges: Uint16Array;
  normalChanges: Int8Array;
}

export interface Clip<Stored = Frames> {
  name: string;
  fps: number;
  /** Of a long clip, only each frame with a multiple of this as its number is here. */
  stride: number;
  frames: number;
  meshes: { surface: Surface; baked: Stored; skinned: Stored | null }[];
  /** For each frame, each capsule's two ends and two radii. */
  capsules: Floats[];
}

/** A mesh in its bind shape, in metres. The labels have an entry for each vertex. */
export interface BindMesh {
  surface: Surface;
  positions: Floats;
  normals: Floats;
  /** Vertices that are welded have the same point. */
  points: Uint32Array;
  pieces: Uint32Array;
  islands: Uint32Array;
  /** For each vertex number that messages use, the vertex here. */
  listed: Uint32Array;
  /** A place on the character's vertical axis. */
  axis: Triple;
}

export interface Bone {
  node: number;
  name: string;
  parent: number | null;
  place: Triple;
}

export interface Character extends Looks {
  meshes: BindMesh[];
  bones: Bone[];
  clips: string[];
  /** The least and the most that each coefficient may be. */
  ranges: Record<string, Floats>;
}

/** See `PaintLayer` in io/editing/draft.h. */
export interface Layer {
  attribute: string;
  node: number;
  channels: 1 | 2;
  values: Floats;
}

/** A draft is never changed, so that the history can share its layers. */
export interface Draft {
  readonly text: string;
  readonly layers: readonly Layer[];
}

/** With neither a value nor typed text, a change removes the key. */
export interface Change {
  path: KeyPath;
  value?: Value;
  typed?: string;
}

export interface Edit {
  layers?: readonly Layer[];
  changes?: Change[];
  /** Adds cloth: a region of a node, a whole node, or all that hangs loose. */
  cloth?: { node?: number; region?: Floats; map?: string };
}

export interface Message {
  kind: 'note' | 'warning' | 'check' | 'error';
  text: string;
  frame?: number | null;
  node?: number;
  vertex?: number | null;
}

export interface Opening {
  character: Character;
  characterRevision: string;
  title: string;
  spec: string;
  paintFile: string;
  profiles: string[];
  preferredClips: string[];
  draft: Draft;
  isSaved: boolean;
  revision: string;
  messages: Message[];
}

/** For each vertex, `limits` has its normal, two semi-axes, and its sphere's radius and distance. */
export const FLOATS_IN_LIMITS = 7;

export function isFree(limits: Floats, vertex: number): boolean {
  return limits[FLOATS_IN_LIMITS * vertex + 3] + limits[FLOATS_IN_LIMITS * vertex + 4] > 0;
}

export interface Cloth {
  name: string;
  written: Table;
  inForce: Table;
  strokeCount: number;
  strokes: Record<string, { stroke: number; attribute: string } | undefined>;
  /** A value is NaN where it does not apply. `limits` is empty if no vertex is free. */
  meshes: { node: number; values: Record<string, Floats>; limits: Floats }[];
}

export interface NamedMap {
  name: string;
  written: Value;
  /** It is null unless the map is painted. */
  attribute: string | null;
}

export interface Evaluation {
  text: string;
  cloths: Cloth[];
  maps: NamedMap[];
  shownMap: { name: string; meshes: { node: number; values: Floats }[]; bones: number[] } | null;
  wind: Table;
  hasWind: boolean;
  skins: Table[];
  /** The attributes of the paint file that the text uses. */
  attributes: string[];
  messages: Message[];
}

export function asTable(value: Value | undefined): Table | null {
  return typeof value === 'object' && !Array.isArray(value) ? value : null;
}
