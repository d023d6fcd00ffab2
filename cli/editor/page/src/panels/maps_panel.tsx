// The named weight maps: painted ones, bone masks, and their uses.
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Editor } from '../model/editor';
import { namedBones, paintedMap, unusedMapName, usedForRest } from '../model/map_edits';
import type { PointerTools } from '../tools/pointer';
import { asTable, type NamedMap } from '../types';
import { Choice, Field, IconButton, numberText, Row, typedNumber } from './controls';
import { COEFFICIENTS } from './labels';
import { BrushSettings, SelectionField } from './vertex_panel';

function BoneMask({
  editor,
  tools,
  map,
}: {
  editor: Editor;
  tools: PointerTools;
  map?: NamedMap;
}): JSX.Element {
  const bones = namedBones(map) ?? [];
  const written = asTable(map?.written) ?? {};
  const set = (key: string, change: { typed?: string; value?: string }): Promise<unknown> =>
    editor.change({ path: ['maps', editor.spec.shownMap, key], ...change });
  const expansion = (
    key: string,
    label: string,
    placeholder: string,
    help: string,
  ): JSX.Element => (
    <Row label={label} unit="levels" help={help}>
      {(id) => (
        <Field
          id={id}
          label={label}
          value={key in written ? JSON.stringify(written[key]) : ''}
          placeholder={placeholder}
          onEnter={(typed) => set(key, typed.trim() ? { typed } : {})}
        />
      )}
    </Row>
  );
  const profile = typeof written.profile === 'string' ? written.profile : '';
  const profiles = [...new Set(['', profile, ...editor.spec.opening.profiles])];
  const others = editor.character.bones
    .map((each) => each.name)
    .filter((name) => !bones.includes(name));
  return (
    <>
      <p class="help">
        Click a bone in the view to add it. It turns orange, and the further bones in the mask turn
        white.
      </p>
      <ul>
        {bones.map((bone) => (
          <li key={bone}>
            <span class="item">{bone}</span>
            <IconButton
              icon="cross"
              label={`Remove bone ${bone}`}
              onClick={() => tools.toggleBone(bone)}
            />
          </li>
        ))}
      </ul>
      <Row label="Add a bone">
        {(id) => (
          <Choice
            id={id}
            label="Add a bone"
            value=""
            options={['', ...others].map((name) => [name, name])}
            onChoose={(bone) => tools.toggleBone(bone)}
          />
        )}
      </Row>
      {map && (
        <>
          {expansion(
            'expand_leaf',
            'Descendants',
            'all',
            'How far down each bone brings the bones below it.',
          )}
          {expansion(
            'expand_root',
            'Ancestors',
            'none',
            'How far up it brings the bones above it.',
          )}
          <Row label="Profile" help="A model beside this one, to take the skin weights from.">
            {(id) => (
              <Choice
                id={id}
                label="Profile"
                value={profile}
                options={profiles.map((name) => [name, name || 'The character’s own'])}
                onChoose={(value) => editor.attempt(set('profile', value ? { value } : {}))}
              />
            )}
          </Row>
        </>
      )}
    </>
  );
}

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

function Use({ editor, name }: { editor: Editor; name: string }): JSX.Element {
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

export function MapsPanel({ editor, tools }: { editor: Editor; tools: PointerTools }): JSX.Element {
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
      {isBoneMask && <BoneMask editor={editor} tools={tools} map={map} />}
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
      {map && <Use editor={editor} name={map.name} />}
      {map?.attribute && <BrushSettings editor={editor} />}
    </>
  );
}
