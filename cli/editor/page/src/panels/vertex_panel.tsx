// The per-vertex values: their eyes, the selection's means, and the brush.
import type { JSX } from 'preact';
import { meanOver, type ChannelId } from '../model/channels';
import type { Brush, Editor } from '../model/editor';
import { filling } from '../model/painting';
import { BRUSH_RADII } from '../tools/shortcuts';
import { Choice, Field, IconButton, numberText, Row, typedNumber } from './controls';
import { COEFFICIENTS } from './labels';

/** Shows the selection's mean, and sets the whole selection to what is typed. */
export function SelectionField({
  editor,
  channel,
  label,
  range,
  id,
}: {
  editor: Editor;
  channel: ChannelId;
  label: string;
  range?: Iterable<number>;
  id?: string;
}): JSX.Element {
  const mean = meanOver(editor.channel(channel), editor.selection);
  return (
    <Field
      id={id}
      label={`${label} of the selection`}
      value={numberText(mean)}
      placeholder="–"
      disabled={Number.isNaN(mean)}
      onEnter={(text) => editor.paint(filling(channel, editor.selection, typedNumber(text, range)))}
    />
  );
}

export function BrushSettings({ editor }: { editor: Editor }): JSX.Element {
  const { brush } = editor;
  const slider = (
    key: 'radius' | 'falloff' | 'strength',
    label: string,
    range: [number, number],
    unit?: string,
  ): JSX.Element => {
    const set = (value: number): void => editor.setBrush({ [key]: value });
    // The slider goes by the root, so that small values get room.
    const power = key === 'radius' ? 2 : 1;
    return (
      <Row label={label} unit={unit}>
        {(id) => (
          <div class="slider">
            <input
              id={id}
              type="range"
              min={range[0] ** (1 / power)}
              max={range[1] ** (1 / power)}
              step={0.01}
              value={brush[key] ** (1 / power)}
              onInput={(event) =>
                set(Number((event.currentTarget.valueAsNumber ** power).toFixed(3)))
              }
            />
            <Field
              label={`Brush ${key}`}
              value={numberText(brush[key])}
              onEnter={(text) => set(typedNumber(text, range))}
            />
          </div>
        )}
      </Row>
    );
  };
  const modes: [Brush['mode'], string][] = [
    ['paint', 'Paint'],
    ['smooth', 'Smooth'],
    ['erase', 'Erase paint'],
  ];
  const mirrors: [Brush['mirror'], string][] = [
    ['none', 'Off'],
    ['x', 'Across x'],
    ['z', 'Across z'],
  ];
  const choose = (mode: Brush['mode']): void => {
    editor.setBrush({ mode });
    editor.chooseTool('paint');
  };
  return (
    <>
      <h2>Brush</h2>
      <Row label="Mode">
        {(id) => (
          <Choice id={id} label="Brush mode" value={brush.mode} options={modes} onChoose={choose} />
        )}
      </Row>
      {slider('radius', 'Radius', [BRUSH_RADII.least, BRUSH_RADII.most], 'm')}
      {slider('falloff', 'Falloff', [0, 1])}
      {slider('strength', 'Strength', [0, 1])}
      <Row label="Mirror">
        {(id) => (
          <Choice
            id={id}
            label="Mirror"
            value={brush.mirror}
            options={mirrors}
            onChoose={(mirror) => editor.setBrush({ mirror })}
          />
        )}
      </Row>
    </>
  );
}

export function selectedCount({ selection, character }: Editor): number {
  let count = 0;
  for (const { surface, points } of character.meshes) {
    const flags = selection.get(surface.node);
    if (flags) count += new Set(points.filter((_, vertex) => flags[vertex])).size;
  }
  return count;
}

export function VertexPanel({ editor }: { editor: Editor }): JSX.Element {
  const { brush, cloth, clothIndex, tinted } = editor;
  const count = selectedCount(editor);
  if (!cloth)
    return (
      <p class="help">
        {count > 0
          ? `${count} vertices are selected. Make them cloth to set their values.`
          : 'Once there is cloth, its values are here.'}
      </p>
    );
  const rows = COEFFICIENTS.map(({ key, label, unit, help }) => {
    const range = editor.character.ranges[key];
    const channel = { cloth: clothIndex, coefficient: key };
    const switchBrush = (isOn: boolean, value: number): void => {
      editor.setBrush({
        isOn: { ...brush.isOn, [key]: isOn },
        values: { ...brush.values, [key]: value },
      });
      if (!isOn) return;
      editor.set({ tinted: key });
      editor.chooseTool('paint');
    };
    const inForce = cloth.inForce[key];
    const value = brush.values[key] ?? (typeof inForce === 'number' ? inForce : 0);
    return (
      <div class="coefficient" key={key}>
        <IconButton
          icon="eye"
          label={`Show ${label}`}
          isOn={tinted === key}
          onClick={() => editor.set({ tinted: tinted === key ? null : key })}
        />
        <span title={help}>
          {label} <span class="unit">{unit}</span>
        </span>
        <SelectionField editor={editor} channel={channel} label={label} range={range} />
        <IconButton
          icon="brush"
          label={`Paint ${label}`}
          isOn={brush.isOn[key] ?? false}
          onClick={() => switchBrush(!brush.isOn[key], value)}
        />
        <Field
          label={`${label} of the brush`}
          value={numberText(value)}
          onEnter={(text) => switchBrush(true, typedNumber(text, range))}
        />
      </div>
    );
  });
  return (
    <>
      <h2>{cloth.name}</h2>
      <div class="coefficient heads">
        <span>{count === 1 ? '1 vertex is selected' : `${count || 'No'} vertices selected`}</span>
        <span>Average</span>
        <span>Brush</span>
      </div>
      {rows}
      <p class="help">{COEFFICIENTS.find((each) => each.key === tinted)?.help}</p>
      <BrushSettings editor={editor} />
    </>
  );
}
