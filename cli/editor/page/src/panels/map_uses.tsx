// Says what a named map is used for, and gives it to another setting.
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Editor } from '../model/editor';
import { usedForRest } from '../model/map_edits';
import { Choice, Field, numberText, Row, typedNumber } from './controls';
import { COEFFICIENTS } from './labels';

export function MapUses({ editor, name }: { editor: Editor; name: string }): JSX.Element {
  const { cloth, clothIndex, state } = editor;
  const [key, setKey] = useState(cloth ? 'max_distance' : 'rest');
  const [range, setRange] = useState([0, 0.2]);
  const options = [
    ...(cloth ? COEFFICIENTS : []).map((each) => [each.key, each.label] as const),
    ['rest', 'Rest (unskinned)'] as const,
  ];
  const choose = (chosen: string): void => {
    setKey(chosen);
    setRange([0, COEFFICIENTS.find((each) => each.key === chosen)?.unit ? 0.2 : 1]);
  };
  const change =
    key === 'rest' || !cloth
      ? usedForRest(name, state)
      : { path: ['cloth', clothIndex, key], value: { map: name, range } };
  const end = (i: number): JSX.Element => (
    <Row label={`Where the map is ${i}`}>
      {(id) => (
        <Field
          id={id}
          label={`Where the map is ${i}`}
          value={numberText(range[i])}
          onEnter={(text) =>
            setRange(range.with(i, Math.min(typedNumber(text, editor.character.ranges[key]), 1e6)))
          }
        />
      )}
    </Row>
  );
  const isFor = (value: unknown): boolean =>
    value === name || (value as { map?: string } | undefined)?.map === name;
  const uses = [
    ...state.cloths.flatMap((each) =>
      COEFFICIENTS.filter((own) => isFor(each.written[own.key])).map(
        (own) => `${own.label} of ${each.name}`,
      ),
    ),
    ...state.skins.filter((each) => isFor(each.rest)).map(() => 'Rest'),
  ];
  return (
    <>
      <h2>Use</h2>
      {uses.length > 0 && <p class="help">It gives: {uses.join(', ')}.</p>}
      <Row label="Use it for">
        {(id) => (
          <Choice id={id} label="Use it for" value={key} options={options} onChoose={choose} />
        )}
      </Row>
      {key !== 'rest' && cloth && [end(0), end(1)]}
      <p class="help">
        The map replaces that setting’s present values. Paint on the setting stays on top.
      </p>
      <button class="wide" onClick={() => editor.attempt(editor.change(change))}>
        {key === 'rest' || !cloth ? 'Use for all meshes' : `Use for ${cloth.name}`}
      </button>
    </>
  );
}
