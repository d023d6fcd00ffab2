// The page that `--preview FILE.html` writes.
import { render, type JSX } from 'preact';
import { readPacket } from './packet';
import { PlayerView } from './panels/player_view';
import { useSignal } from './signal';
import type { Clip, Frames, Looks, RoundedFrames } from './types';
import { loadMaterials } from './view/materials';
import { Player } from './view/player';

function restored(
  { origin, step, positionChanges, normalChanges }: RoundedFrames,
  frames: number,
): Frames {
  for (const numbers of [positionChanges, normalChanges]) {
    const inFrame = numbers.length / frames;
    for (let i = inFrame; i < numbers.length; ++i) numbers[i] += numbers[i - inFrame];
  }
  const positions = new Float32Array(positionChanges);
  for (let i = 0; i < positions.length; ++i) positions[i] = origin[i % 3] + step * positions[i];
  return { positions, normals: normalChanges };
}

function Viewer({
  title,
  clips,
  player,
}: {
  title: string;
  clips: Clip[];
  player: Player;
}): JSX.Element {
  useSignal(player.changed);
  return (
    <main class="viewer">
      <PlayerView
        player={player}
        heading={title}
        clips={clips.map((each) => each.name)}
        clip={player.clip?.name ?? ''}
        onClip={(name) => player.show(clips.find((each) => each.name === name) ?? clips[0])}
      />
    </main>
  );
}

export async function startViewer(base64: string): Promise<void> {
  const packed = await fetch(`data:;base64,${base64}`);
  const bytes = new Response(packed.body?.pipeThrough(new DecompressionStream('deflate')));
  const content = readPacket<Looks & { title: string; clips: Clip<RoundedFrames>[] }>(
    await bytes.arrayBuffer(),
  );
  const clips = content.clips.map((clip) => ({
    ...clip,
    meshes: clip.meshes.map(({ surface, baked, skinned }) => ({
      surface,
      baked: restored(baked, clip.frames),
      skinned: skinned && restored(skinned, clip.frames),
    })),
  }));
  const player = new Player(await loadMaterials(content));
  player.show(clips[0]);
  document.title = `${content.title} – clothbake`;
  addEventListener('keydown', (event) => {
    if (event.key === ' ' && !(event.target as Element).matches('button, input, select'))
      player.togglePlaying();
  });
  render(<Viewer title={content.title} clips={clips} player={player} />, document.body);
  Object.assign(window, { clothbake: { player } });
}
