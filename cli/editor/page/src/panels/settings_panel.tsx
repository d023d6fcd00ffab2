// The settings of the whole cloth, and the wind.
import type { JSX } from 'preact';
import type { Editor } from '../model/editor';
import { asTable, type Change, type Evaluation, type KeyPath, type Value } from '../types';
import { Choice, Field, inPlainDigits, Row, typedNumber } from './controls';
import { CLOTH_SETTINGS, WIND_SETTINGS, type Label } from './labels';

function textOf(value: Value | undefined): string {
  return typeof value === 'object' ? '' : String(value ?? '');
}

/** Returns a key of the wind or of a cloth as it is written, or else its default. */
function valueAt({ wind, cloths }: Evaluation, path: KeyPath): Value | undefined {
  if (path[0] === 'wind') return wind[path[1]];
  const [, index, key] = path as [string, number, string];
  const { written, inForce } = cloths[index];
  return written[key] ?? (inForce[key] === 'map' ? undefined : inForce[key]);
}

/** An empty field goes back to the default. The program judges all else that is typed. */
function typedChange(path: KeyPath, { isText }: Label, text: string): Change {
  if (text.trim() === '') return { path };
  return isText ? { path, value: text.trim() } : { path, typed: inPlainDigits(text) };
}

function Setting({
  editor,
  path,
  label,
}: {
  editor: Editor;
  path: KeyPath;
  label: Label;
}): JSX.Element {
  const value = valueAt(editor.state, path);
  const choose = (chosen: Value): void => editor.attempt(editor.change({ path, value: chosen }));
  // A map with a range shows its far end, which is what one tunes: the hem's max distance, say.
  const range = asTable(value)?.range;
  const control = (id: string): JSX.Element => {
    if (typeof value === 'boolean' && label.key !== 'floor') {
      return (
        <input
          id={id}
          type="checkbox"
          checked={value}
          onChange={(event) => choose(event.currentTarget.checked)}
        />
      );
    }
    if (label.choices) {
      const options = [...new Set([textOf(value), ...label.choices])].map(
        (each) => [each, each || 'Choose…'] as const,
      );
      return (
        <Choice
          id={id}
          label={label.label}
          value={textOf(value)}
          options={options}
          onChoose={choose}
        />
      );
    }
    const numbers = Array.isArray(range) ? range : value;
    if (!Array.isArray(numbers)) {
      return (
        <Field
          id={id}
          label={label.label}
          value={textOf(value)}
          placeholder={asTable(value) ? 'A map' : ''}
          onEnter={(text) => editor.change(typedChange(path, label, text))}
        />
      );
    }
    const enter = (i: number, text: string): Promise<unknown> => {
      const number = typedNumber(text);
      // The other numbers are taken once any earlier entry has been answered.
      return editor.spec.apply((_, state) => {
        const latest = valueAt(state, path);
        const others = (range ? asTable(latest)?.range : latest) as Value[];
        const value = others.with(i, Number.isFinite(number) ? number : 'inf');
        return { changes: [{ path: range ? [...path, 'range'] : path, value }] };
      });
    };
    return (
      <div class="numbers">
        {numbers.map((each, i) => (
          <Field
            key={i}
            id={i === 0 ? id : undefined}
            label={`${label.label} ${(range ? ['from', 'to'] : 'xyz')[i]}`}
            value={textOf(each)}
            onEnter={(text) => enter(i, text)}
          />
        ))}
      </div>
    );
  };
  return (
    <Row
      label={label.label}
      unit={label.unit}
      help={range ? `${label.help} A map runs between these two.` : label.help}
    >
      {control}
    </Row>
  );
}

export function SettingsPanel({ editor }: { editor: Editor }): JSX.Element {
  const { cloth, clothIndex, state } = editor;
  if (!cloth) return <p class="help">Once there is cloth, its settings are here.</p>;
  const switchWind = (isOn: boolean): void =>
    editor.attempt(
      editor.change(
        isOn ? { path: ['wind'], value: { velocity: [0, 0, -3] } } : { path: ['wind'] },
      ),
    );
  return (
    <>
      {CLOTH_SETTINGS.map(([heading, labels]) => (
        <section key={`${clothIndex} ${heading}`}>
          <h2>{heading}</h2>
          {labels.map((label) => (
            <Setting
              key={label.key}
              editor={editor}
              path={['cloth', clothIndex, label.key]}
              label={label}
            />
          ))}
        </section>
      ))}
      <h2>Wind</h2>
      <Row label="Wind">
        {(id) => (
          <input
            id={id}
            type="checkbox"
            checked={state.hasWind}
            onChange={(event) => switchWind(event.currentTarget.checked)}
          />
        )}
      </Row>
      {state.hasWind &&
        WIND_SETTINGS.map((label) => (
          <Setting key={label.key} editor={editor} path={['wind', label.key]} label={label} />
        ))}
    </>
  );
}
