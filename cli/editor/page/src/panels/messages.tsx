// What the program has to say: banners for what needs an answer, and a list for the rest.
import type { JSX } from 'preact';
import type { Editor } from '../model/editor';
import type { LiveBake } from '../model/live_bake';
import { selectionAt } from '../tools/selecting';
import type { Message } from '../types';
import type { Player } from '../view/player';
import { inPanelWords } from './labels';

const KINDS: Record<Message['kind'], string> = {
  error: 'Error',
  check: 'Failed check',
  warning: 'Warning',
  note: 'Note',
};

export function Banners({ editor }: { editor: Editor }): JSX.Element {
  const { spec, failure } = editor;
  return (
    <div class="banners" role="alert">
      {spec.server.isLost && (
        <p>
          The editor’s program has stopped. Your unsaved work is kept in this browser. Run the same{' '}
          <code>clothbake edit</code> command again with <code>--port {location.port}</code>, and
          open the address that it prints.
        </p>
      )}
      {spec.conflict !== null && (
        <p>
          <span>The spec or its paint file was changed outside the editor.</span>
          <button onClick={() => editor.attempt(spec.revert())}>
            {spec.hasUnsavedWork ? 'Load that, and drop my changes' : 'Load that'}
          </button>
          <button onClick={() => editor.attempt(spec.save(true))}>Save mine over it</button>
        </p>
      )}
      {failure !== null && (
        <p>
          <span>{failure}</span>
          <button onClick={() => editor.set({ failure: null })}>Dismiss</button>
        </p>
      )}
    </div>
  );
}

export function Messages({
  editor,
  bake,
  player,
}: {
  editor: Editor;
  bake: LiveBake;
  player: Player;
}): JSX.Element {
  const order = Object.keys(KINDS);
  const all = [...editor.spec.notices, ...editor.state.messages, ...bake.messages];
  const messages = [...new Map(all.map((each) => [each.text, each])).values()].sort(
    (a, b) => order.indexOf(a.kind) - order.indexOf(b.kind),
  );
  const showPlace = ({ frame, node = -1, vertex: listed }: Message): void => {
    const mesh = editor.meshAt(node);
    const vertex = typeof listed === 'number' ? mesh?.listed[listed] : undefined;
    if (!mesh || vertex === undefined) return player.pauseAndMark(frame ?? 0, null);
    player.pauseAndMark(frame ?? 0, { node, vertex });
    editor.focusOn(node, vertex);
    editor.set({ selection: selectionAt(mesh, vertex, 'vertex') });
  };
  return (
    <ul class="messages" aria-label="Messages" tabindex={0}>
      {messages.map((each) => (
        <li key={each.text} class={each.kind}>
          <b>{KINDS[each.kind]}</b>
          <span>{each.kind === 'check' ? inPanelWords(each.text) : each.text}</span>
          {typeof each.frame === 'number' && <button onClick={() => showPlace(each)}>Show</button>}
        </li>
      ))}
      {messages.every((each) => each.kind === 'note') && editor.cloth && (
        <li class="help">
          {bake.isCurrent ? 'The bake has no warnings, and passes its checks.' : ''}
        </li>
      )}
    </ul>
  );
}
