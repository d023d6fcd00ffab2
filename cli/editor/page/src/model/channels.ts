// A channel is a value at each vertex that can be shown and painted: a coefficient of a cloth, or a
// named map.
import type { Evaluation, Floats } from '../types';

export type ChannelId = { cloth: number; coefficient: string } | { map: string };

export interface Channel {
  id: ChannelId;
  /** By node. A value is NaN where it does not apply. */
  values: Map<number, Floats>;
}

/** By node, 1 for each vertex that is selected. */
export type Selection = Map<number, Uint8Array>;

export function channelOf(state: Evaluation, id: ChannelId): Channel | null {
  if ('map' in id) {
    if (state.shownMap?.name !== id.map) return null;
    return { id, values: new Map(state.shownMap.meshes.map(({ node, values }) => [node, values])) };
  }
  const cloth = state.cloths.at(id.cloth);
  return cloth
    ? {
        id,
        values: new Map(cloth.meshes.map(({ node, values }) => [node, values[id.coefficient]])),
      }
    : null;
}

/** Returns the lowest and the highest finite value. A single value is shown against 0. */
export function rangeInUse(channel: Channel | null): [number, number] {
  let low = Infinity;
  let high = -Infinity;
  for (const values of channel?.values.values() ?? []) {
    for (let i = 0; i < values.length; ++i) {
      if (!Number.isFinite(values[i])) continue;
      low = Math.min(low, values[i]);
      high = Math.max(high, values[i]);
    }
  }
  if (low < high) return [low, high];
  return low > high || low === 0 ? [0, 1] : [Math.min(low, 0), Math.max(high, 0)];
}

/** Returns the mean over the selected vertices, or NaN if the channel applies to none of them. */
export function meanOver(channel: Channel | null, selection: Selection): number {
  let sum = 0;
  let count = 0;
  for (const [node, flags] of selection) {
    const values = channel?.values.get(node);
    for (let i = 0; values && i < flags.length; ++i) {
      if (!flags[i] || Number.isNaN(values[i])) continue;
      sum += values[i];
      ++count;
    }
  }
  return sum / count;
}
