import type { Selection } from '../model/channels';
import { BRUSH_RADII, type Editor } from '../model/editor';
import type { BindView } from '../view/bind_view';
import type { Player } from '../view/player';
import { combined, wholeMeshes } from './selecting';

export function listenForShortcuts(editor: Editor, view: BindView, player: Player): void {
  const { spec, brush } = editor;
  const all = (): Selection => wholeMeshes(editor.focusedMeshes());
  const resize = (factor: number): void =>
    editor.setBrush({
      radius: Math.min(Math.max(brush.radius * factor, BRUSH_RADII.least), BRUSH_RADII.most),
    });
  const actions: Record<string, (() => void) | undefined> = {
    'ctrl+s': () => editor.attempt(spec.save()),
    'ctrl+z': () => editor.attempt(spec.step('undo')),
    'ctrl+shift+z': () => editor.attempt(spec.step('redo')),
    'ctrl+y': () => editor.attempt(spec.step('redo')),
    'ctrl+a': () => editor.set({ selection: all() }),
    'ctrl+i': () => editor.set({ selection: combined(all(), editor.selection, 'remove') }),
    escape: () => editor.set({ selection: new Map(), failure: null }),
    s: () => editor.chooseTool('select'),
    b: () => editor.chooseTool('paint'),
    k: () => editor.chooseTool('bones'),
    w: () => editor.set({ isWireframe: !editor.isWireframe }),
    f: () => (document.activeElement === player.viewport.canvas ? player.fitAll() : view.fit()),
    '1': () => view.viewport.lookFrom(0, 0),
    '2': () => view.viewport.lookFrom(Math.PI, 0),
    '3': () => view.viewport.lookFrom(Math.PI / 2, 0),
    '[': () => resize(0.8),
    ']': () => resize(1.25),
    ' ': () => player.togglePlaying(),
    ',': () => player.pauseAt(player.frame - 1),
    '.': () => player.pauseAt(player.frame + 1),
  };
  addEventListener('keydown', (event) => {
    const target = event.target as HTMLElement;
    const prefix = event.ctrlKey || event.metaKey ? (event.shiftKey ? 'ctrl+shift+' : 'ctrl+') : '';
    const keys = prefix + event.key.toLowerCase();
    // A field keeps its own keys. Once its text is entered, though, undo is the editor's.
    const isForHistory =
      ['ctrl+z', 'ctrl+y', 'ctrl+shift+z'].includes(keys) && !target.dataset.isEdited;
    const isTyping = target.matches('input[type=text]') && keys !== 'ctrl+s' && !isForHistory;
    const isChoosing =
      prefix === '' &&
      (target.matches('select') || (keys === ' ' && target.matches('button, input')));
    if (isTyping || isChoosing || event.altKey || !actions[keys]) return;
    event.preventDefault();
    if (keys === 'ctrl+s' && target.dataset.isEdited) target.blur();
    actions[keys]();
  });
}
