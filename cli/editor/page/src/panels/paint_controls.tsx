// The controls that set values at vertices, for coefficients and for painted maps alike.
import type { JSX } from 'preact';
import { meanOver, type ChannelId } from '../model/channels';
import { BRUSH_RADII, type Brush, type Editor } from '../model/editor';
import { filling } from '../model/painting';
import { Choice, Field, numberText, Row, typedNumber } from './controls';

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
