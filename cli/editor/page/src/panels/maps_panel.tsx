// The named weight maps: painted ones, bone masks, and their uses.
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Editor } from '../model/editor';
import { namedBones, paintedMap, unusedMapName } from '../model/map_edits';
import type { NamedMap } from '../types';
import { BoneMask } from './bone_mask';
import { Field, IconButton, numberText, Row, typedNumber } from './controls';
import { MapUses } from './map_uses';
import { BrushSettings, SelectionField } from './paint_controls';

function PaintedMap({ editor, name }: { editor: Editor; name: string }): JSX.Element {
  const setBrush = (text: string): void => {
    editor.setBrush({ mapValue: typedNumber(text, [0, 1]) });
    editor.chooseTool('paint');
  };
  return (
    <>
      <Row label="Selection">
        {(id) => (
          <SelectionField
            id={id}
            editor={editor}
            channel={{ map: name }}
            label="Value"
            range={[0, 1]}
          />
        )}
      </Row>
      <Row label="Brush value">
        {(id) => (
          <Field
            id={id}
            label="Brush value"
            value={numberText(editor.brush.mapValue)}
            onEnter={setBrush}
          />
        )}
      </Row>
    </>
  );
}

export function MapsPanel({ editor }: { editor: Editor }): JSX.Element {
  const { spec, state } = editor;
  const [typedName, setTypedName] = useState('');
  const map = editor.currentMap();
  const takeName = (stem: string): string => {
    setTypedName('');
    return (spec.shownMap = unusedMapName(typedName.trim() || stem, state));
  };
  const makePainted = (name: string, meshes: Parameters<typeof paintedMap>[1]): void => {
    editor.attempt(spec.apply((draft) => paintedMap(name, meshes, draft, spec.opening.paintFile)));
    editor.set({ tool: 'paint', isMapTinted: true });
  };
  const addPainted = (): void => {
    const { surface, points } = editor.meshAt(editor.focus[0]) ?? editor.character.meshes[0];
    const start =
      editor.selection.size > 0
        ? editor.selection
        : new Map([[surface.node, new Uint8Array(points.length)]]);
    makePainted(
      takeName('painted'),
      [...start].map(([node, flags]) => [node, new Float32Array(flags)]),
    );
  };
  const addBones = (): void => {
    takeName('bones');
    editor.set({ tool: 'bones', isMapTinted: true });
  };
  const choose = (each: NamedMap): void => {
    const otherwise = editor.tool === 'bones' ? 'select' : editor.tool;
    editor.set({ isMapTinted: true, tool: namedBones(each) ? 'bones' : otherwise });
    editor.chooseMap(each.name);
  };
  const remove = (name: string): Promise<unknown> =>
    editor.change({ path: ['maps', name] }).catch((error: Error) => {
      throw new Error(`The map “${name}” is still in use. Without it: ${error.message}`);
    });
  const shown = map && editor.channel({ map: map.name });
  const isBoneMask = map ? namedBones(map) !== null : editor.tool === 'bones';
  return (
    <>
      <ul>
        {state.maps.map((each) => (
          <li key={each.name}>
            <IconButton
              icon="eye"
              label={`Show map ${each.name}`}
              isOn={each === map && editor.isMapTinted}
              onClick={() =>
                each === map ? editor.set({ isMapTinted: !editor.isMapTinted }) : choose(each)
              }
            />
            <button class="item" aria-pressed={each === map} onClick={() => choose(each)}>
              {each.name}
            </button>
            <span class="unit">
              {each.attribute ? 'painted' : namedBones(each) ? 'bones' : 'computed'}
            </span>
            <IconButton
              icon="cross"
              label={`Remove map ${each.name}`}
              onClick={() => editor.attempt(remove(each.name))}
            />
          </li>
        ))}
      </ul>
      <Row label="New map">
        {(id) => (
          <input
            id={id}
            type="text"
            placeholder="Name"
            value={typedName}
            data-is-edited={typedName || undefined}
            onInput={(event) => setTypedName(event.currentTarget.value)}
          />
        )}
      </Row>
      <div class="pair">
        <button onClick={addPainted}>Add painted map</button>
        <button onClick={addBones} disabled={editor.character.bones.length === 0}>
          Add bone mask
        </button>
      </div>
      {(map || isBoneMask) && <h2>{spec.shownMap || 'New bone mask'}</h2>}
      {isBoneMask && <BoneMask editor={editor} map={map} />}
      {map?.attribute && <PaintedMap editor={editor} name={map.name} />}
      {shown && !map.attribute && (
        <button
          class="wide"
          title="Keeps its present values, and lets you paint on them"
          onClick={() => makePainted(map.name, shown.values)}
        >
          Turn into a painted map
        </button>
      )}
      {map && <MapUses editor={editor} name={map.name} />}
      {map?.attribute && <BrushSettings editor={editor} />}
    </>
  );
}
