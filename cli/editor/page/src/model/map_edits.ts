// The edits that add named maps, and put them to use.
import {
  asTable,
  type Change,
  type Draft,
  type Edit,
  type Evaluation,
  type Floats,
  type NamedMap,
} from '../types';
import { newAttribute } from './painting';
import { unusedName } from './unused_name';

/** Returns the bones that a bone mask names, or null for another kind of map. */
export function namedBones(map: NamedMap | undefined): string[] | null {
  const bones = asTable(map?.written)?.bones;
  return bones === undefined ? null : ([bones].flat() as string[]);
}

export function unusedMapName(stem: string, state: Evaluation): string {
  return unusedName(
    stem,
    state.maps.map((each) => each.name),
  );
}

/** Adds a painted map, or makes one of a map that was computed. */
export function paintedMap(
  name: string,
  meshes: Iterable<[number, Floats]>,
  draft: Pick<Draft, 'layers'>,
  file: string,
): Required<Omit<Edit, 'cloth'>> {
  const attribute = newAttribute(
    name,
    draft.layers.map((each) => each.attribute),
  );
  const added = [...meshes].map(([node, values]) => ({
    attribute,
    node,
    channels: 1 as const,
    values: values.slice(),
  }));
  return {
    layers: [...draft.layers, ...added],
    changes: [{ path: ['maps', name], value: { file, attribute } }],
  };
}

/** Adds the bone to the mask, or takes it out. A mask that has no bone yet is made. */
export function toggledBone(name: string, bone: string, state: Evaluation): Change {
  const bones = namedBones(state.maps.find((each) => each.name === name));
  if (!bones) return { path: ['maps', name], value: { bones: [bone] } };
  const next = bones.includes(bone) ? bones.filter((each) => each !== bone) : [...bones, bone];
  return next.length > 0
    ? { path: ['maps', name, 'bones'], value: next }
    : { path: ['maps', name] };
}

/** Has the map hold all meshes at rest, in place of any map that did so. */
export function usedForRest(name: string, state: Evaluation): Change {
  const skin = state.skins.findLastIndex((each) => each.mesh === undefined);
  if (skin >= 0) return { path: ['skin', skin, 'rest'], value: name };
  return { path: ['skin', state.skins.length], value: { rest: name } };
}
