// Turns paint into an edit of the draft. A coefficient keeps what the spec computes for it, and gets
// one `[[cloth.paint]]` table over that, which reads from the paint file how much of each vertex is
// painted and with what.
import type { Change, Draft, Edit, Evaluation, Floats, Layer } from '../types';
import { channelOf, type ChannelId, type Selection } from './channels';
import { unusedName } from './unused_name';

/** Paint for one channel on one mesh: each value goes this share of the way to its target. */
export interface Paint {
  id: ChannelId;
  node: number;
  shares: Floats;
  /** One for all vertices, or one for each. Null erases a coefficient's paint. */
  targets: number | Floats | null;
}

/** Returns from + share × (to − from), which may be infinite at either end. */
export function mixed(from: number, to: number, share: number): number {
  if (share === 0 || from === to) return from;
  return share === 1 ? to : from * (1 - share) + to * share;
}

export function newAttribute(name: string, taken: string[]): string {
  return unusedName(`_${name.toUpperCase().replace(/[^A-Z0-9]+/g, '_')}`, taken);
}

export function filling(id: ChannelId, selection: Selection, value: number): Paint[] {
  return [...selection].map(([node, flags]) => ({
    id,
    node,
    shares: new Float32Array(flags),
    targets: value,
  }));
}

function paintMap(values: Floats, { shares, targets }: Paint): void {
  shares.forEach((share, i) => {
    if (share > 0)
      values[i] = mixed(
        values[i],
        typeof targets === 'number' ? targets : (targets?.[i] ?? 0),
        share,
      );
  });
}

function paintCoefficient(pairs: Floats, current: Floats, { shares, targets }: Paint): void {
  shares.forEach((share, i) => {
    if (share === 0 || Number.isNaN(current[i])) return;
    pairs[2 * i] = mixed(pairs[2 * i], targets === null ? 0 : 1, share);
    if (targets === null) return;
    const target = typeof targets === 'number' ? targets : targets[i];
    pairs[2 * i + 1] = mixed(pairs[2 * i + 1], target, Math.min(share / pairs[2 * i], 1));
  });
}

/** Unpainted vertices store their present values, so that paint interpolates well onto a new export. */
function unpainted(current: Floats): Floats {
  const pairs = new Float32Array(2 * current.length);
  current.forEach((value, i) => (pairs[2 * i + 1] = Number.isFinite(value) ? value : 0));
  return pairs;
}

/** Collects the layers and the changes of one edit. */
class PaintEdit {
  readonly layers: Layer[];
  private readonly added = new Map<string, { cloth: number; coefficient: string }>();

  constructor(
    draft: Draft,
    private readonly state: Evaluation,
  ) {
    this.layers = [...draft.layers];
  }

  add(paint: Paint): void {
    const { id, node, shares } = paint;
    if ('map' in id) {
      const attribute = this.state.maps.find((each) => each.name === id.map)?.attribute;
      if (attribute)
        paintMap(
          this.ownLayer({ attribute, node, channels: 1, values: new Float32Array(shares.length) }),
          paint,
        );
      return;
    }
    const current = channelOf(this.state, id)?.values.get(node);
    if (!current) return;
    const attribute = this.attributeOf(id.cloth, id.coefficient);
    paintCoefficient(
      this.ownLayer({ attribute, node, channels: 2, values: unpainted(current) }),
      current,
      paint,
    );
  }

  /** Adds the tables of new paint, and removes those whose paint is all erased. */
  changes(file: string): Change[] {
    const isPainted = (attribute: string): boolean =>
      this.layers.some(
        (each) =>
          each.attribute === attribute && each.values.some((value, i) => i % 2 === 0 && value > 0),
      );
    return this.state.cloths.flatMap(({ strokes, strokeCount }, cloth) => {
      const fresh = [...this.added].filter(
        ([attribute, own]) => own.cloth === cloth && isPainted(attribute),
      );
      const erased = Object.values(strokes).flatMap((each) =>
        each && !isPainted(each.attribute) ? [each.stroke] : [],
      );
      return [
        ...fresh.map(([attribute, { coefficient }], i) => ({
          path: ['cloth', cloth, 'paint', strokeCount + i],
          value: { where: { file, attribute }, [coefficient]: { file, attribute, channel: 1 } },
        })),
        ...erased
          .sort((a, b) => b - a)
          .map((stroke) => ({ path: ['cloth', cloth, 'paint', stroke] })),
      ];
    });
  }

  private attributeOf(cloth: number, coefficient: string): string {
    const known =
      this.state.cloths[cloth].strokes[coefficient]?.attribute ??
      [...this.added].find(
        ([, own]) => own.cloth === cloth && own.coefficient === coefficient,
      )?.[0];
    if (known) return known;
    const attribute = newAttribute(
      coefficient,
      this.layers.map((each) => each.attribute),
    );
    this.added.set(attribute, { cloth, coefficient });
    return attribute;
  }

  /** Returns a writable copy of the layer with `blank`'s attribute and node, or adds `blank` itself. */
  private ownLayer(blank: Layer): Floats {
    const at = this.layers.findIndex(
      (each) => each.attribute === blank.attribute && each.node === blank.node,
    );
    const layer = at < 0 ? blank : { ...blank, values: this.layers[at].values.slice() };
    this.layers[at < 0 ? this.layers.length : at] = layer;
    return layer.values;
  }
}

export function painted(
  draft: Draft,
  state: Evaluation,
  paints: Paint[],
  paintFile: string,
): Required<Omit<Edit, 'cloth'>> {
  const edit = new PaintEdit(draft, state);
  for (const paint of paints) edit.add(paint);
  return { layers: edit.layers, changes: edit.changes(paintFile) };
}
