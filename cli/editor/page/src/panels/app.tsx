// Puts the editor together.
import { render, type JSX } from 'preact';
import { SpecDocument } from '../model/document';
import { Editor, type Tab } from '../model/editor';
import { LiveBake } from '../model/live_bake';
import { useSignal } from '../signal';
import { treeOf } from '../tools/picking';
import { PointerTools } from '../tools/pointer';
import { listenForShortcuts } from '../tools/shortcuts';
import { BindView } from '../view/bind_view';
import { loadMaterials } from '../view/materials';
import { Player } from '../view/player';
import { Toggle } from './controls';
import { EditView } from './edit_view';
import { MapsPanel } from './maps_panel';
import { Banners, Messages } from './messages';
import { Outline } from './outline';
import { PlayerView } from './player_view';
import { SettingsPanel } from './settings_panel';
import { VertexPanel } from './vertex_panel';

interface Parts {
  editor: Editor;
  view: BindView;
  tools: PointerTools;
  player: Player;
  bake: LiveBake;
}

const TABS: [Tab, string][] = [
  ['vertices', 'Vertices'],
  ['maps', 'Maps'],
  ['settings', 'Settings'],
  ['spec', 'Spec'],
];

function Header({ editor }: { editor: Editor }): JSX.Element {
  const { spec } = editor;
  return (
    <header class="bar">
      <h1>clothbake</h1>
      <span>{spec.opening.title}</span>
      <span class="unit" title={spec.opening.spec}>
        {spec.opening.spec.split('/').at(-1)} · {spec.isSaved ? 'saved' : 'not saved'}
      </span>
      <span class="spacer" />
      <button
        title="Ctrl+Z"
        disabled={!spec.history.earlier}
        onClick={() => editor.attempt(spec.step('undo'))}
      >
        Undo
      </button>
      <button
        title="Ctrl+Shift+Z"
        disabled={!spec.history.later}
        onClick={() => editor.attempt(spec.step('redo'))}
      >
        Redo
      </button>
      <button
        title="Ctrl+S"
        class={spec.isSaved ? '' : 'primary'}
        onClick={() => editor.attempt(spec.save())}
      >
        Save
      </button>
    </header>
  );
}

function App({ editor, view, tools, player, bake }: Parts): JSX.Element {
  useSignal(editor.changed);
  useSignal(bake.changed);
  return (
    <>
      <Header editor={editor} />
      <Banners editor={editor} />
      <div class="workspace" inert={editor.spec.server.isLost}>
        <Outline editor={editor} />
        <main>
          <EditView editor={editor} view={view} tools={tools} />
          <PlayerView
            player={player}
            heading="Live bake"
            clips={editor.character.clips}
            clip={bake.clip}
            onClip={(name) => bake.choose(name)}
            isBaking={!bake.isCurrent}
          />
          <Messages editor={editor} bake={bake} player={player} />
        </main>
        <aside class="inspector" aria-label="Values">
          <nav class="bar segments">
            {TABS.map(([tab, text]) => (
              <Toggle key={tab} isOn={editor.tab === tab} onToggle={() => editor.chooseTab(tab)}>
                {text}
              </Toggle>
            ))}
          </nav>
          <div class="panel" key={editor.tab}>
            {editor.tab === 'vertices' && <VertexPanel editor={editor} />}
            {editor.tab === 'maps' && <MapsPanel editor={editor} />}
            {editor.tab === 'settings' && <SettingsPanel editor={editor} />}
            {editor.tab === 'spec' && <pre tabindex={0}>{editor.state.text}</pre>}
          </div>
        </aside>
      </div>
    </>
  );
}

export async function startEditor(): Promise<void> {
  const spec = await SpecDocument.open();
  const materials = await loadMaterials(spec.opening.character);
  const editor = new Editor(spec);
  const view = new BindView(editor, materials);
  const player = new Player(materials);
  player.isShown = ({ node }) => !editor.hidden.has(node);
  editor.changed.listen(() => player.set({ isWireframe: editor.isWireframe }));
  const parts = {
    editor,
    view,
    player,
    tools: new PointerTools(editor, view),
    bake: new LiveBake(spec, player),
  };
  listenForShortcuts(editor, view, player);
  addEventListener('beforeunload', (event) => spec.hasUnsavedWork && event.preventDefault());
  document.title = `${spec.opening.title} – clothbake`;
  render(<App {...parts} />, document.body);
  // The first drag of the brush should not have to wait for these.
  editor.shownMeshes().forEach(treeOf);
  // Tests and the benchmark read what the page shows through this.
  Object.assign(window, { clothbake: parts });
}
