// The per-vertex values: their eyes, the selection's means, and the brush.
import type { JSX } from 'preact';
import type { Editor } from '../model/editor';
import { Field, IconButton, numberText, typedNumber } from './controls';
import { COEFFICIENTS } from './labels';
import { BrushSettings, SelectionField } from './paint_controls';

function selectedCount({ selection, character }: Editor): number {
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
