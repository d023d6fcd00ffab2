// The lists of cloths and of meshes.
import type { JSX } from 'preact';
import { makeCloth } from '../model/cloth_edits';
import type { Editor } from '../model/editor';
import { wholeMeshes } from '../tools/selecting';
import { IconButton } from './controls';

export function Outline({ editor }: { editor: Editor }): JSX.Element {
  const { spec, state, selection, hidden } = editor;
  const adding = async (task: () => Promise<unknown>): Promise<void> => {
    const count = state.cloths.length;
    await task();
    if (editor.state.cloths.length <= count)
      throw new Error('Nothing more hangs loose. Select a part, and make that cloth.');
    editor.set({ selection: new Map(), tab: 'vertices' });
    editor.chooseCloth(count);
  };
  const fromSelection = async (): Promise<void> => {
    for (const [node, flags] of selection) await makeCloth(spec, editor.meshAt(node)!, flags);
  };
  const findLoose = (): Promise<boolean> =>
    spec.apply(
      () => ({ cloth: {} }),
      ({ cloths }) => cloths.length > state.cloths.length,
    );
  const toggleMesh = (node: number): void => {
    if (!hidden.delete(node)) hidden.add(node);
    editor.changed.send();
  };
  return (
    <aside class="outline" aria-label="Cloths and meshes">
      <h2>Cloth</h2>
      {state.cloths.length === 0 && (
        <p class="help">
          Click a garment. For a part of a mesh, such as a sleeve, switch Wireframe on and drag a
          rectangle over it.
        </p>
      )}
      <ul>
        {state.cloths.map(({ name }, i) => (
          <li key={i}>
            <button
              class="item"
              title={name}
              aria-pressed={i === editor.clothIndex}
              onClick={() => editor.chooseCloth(i)}
            >
              {name}
            </button>
            <IconButton
              icon="cross"
              label={`Remove cloth ${name}`}
              onClick={() => editor.attempt(editor.change({ path: ['cloth', i] }))}
            />
          </li>
        ))}
      </ul>
      <button
        class={selection.size > 0 && state.cloths.length === 0 ? 'wide primary' : 'wide'}
        disabled={selection.size === 0}
        onClick={() => editor.attempt(adding(fromSelection))}
      >
        Make selection cloth
      </button>
      <button class="wide" onClick={() => editor.attempt(adding(findLoose))}>
        Find loose cloth
      </button>
      <h2>Meshes</h2>
      <ul>
        {editor.character.meshes.map((mesh) => {
          const { node, name, finest } = mesh.surface;
          const select = (): void => {
            hidden.delete(node);
            editor.focusOn(node);
            editor.set({ selection: wholeMeshes([mesh]) });
          };
          return (
            <li key={node}>
              <IconButton
                icon="eye"
                label={`Show mesh ${name}`}
                isOn={!hidden.has(node)}
                onClick={() => toggleMesh(node)}
              />
              <button
                class="item"
                title={`Select ${name}`}
                aria-pressed={editor.focus.includes(node)}
                onClick={select}
              >
                {name}
              </button>
              {finest !== node && (
                <span class="unit" title="A coarser level of detail, which follows the finest">
                  LOD
                </span>
              )}
            </li>
          );
        })}
      </ul>
    </aside>
  );
}
