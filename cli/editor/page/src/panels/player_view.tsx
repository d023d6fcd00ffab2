import type { JSX } from 'preact';
import { useSignal } from '../signal';
import type { Player } from '../view/player';
import { CanvasHolder, Choice, IconButton, Toggle } from './controls';

interface Props {
  player: Player;
  heading: string;
  clips: string[];
  clip: string;
  onClip: (name: string) => void;
  isBaking?: boolean;
}

/** The baked clip, with its timeline. */
export function PlayerView({ player, heading, clips, clip, onClip, isBaking }: Props): JSX.Element {
  useSignal(player.changed);
  const { frames = 1, stride = 1, capsules = [] } = player.clip ?? {};
  return (
    <section class="view" aria-label="The bake">
      <div class="bar">
        {clips.length > 0 && (
          <Choice
            label="Clip"
            value={clip}
            options={clips.map((name) => [name, name])}
            onChoose={onClip}
          />
        )}
        <span class="spacer" />
        <Toggle
          isOn={player.showsSkinning}
          onToggle={(showsSkinning) => player.set({ showsSkinning })}
          title="Compare with the character without cloth"
        >
          Plain skinning
        </Toggle>
        {capsules[0]?.length > 0 && (
          <Toggle
            isOn={player.showsColliders}
            onToggle={(showsColliders) => player.set({ showsColliders })}
          >
            Colliders
          </Toggle>
        )}
      </div>
      <CanvasHolder canvas={player.viewport.canvas}>
        <p class="caption">{heading}</p>
        <p class="badge" role="status">
          {isBaking && 'Baking…'}
        </p>
      </CanvasHolder>
      <div class="bar">
        <IconButton
          icon={player.isPlaying ? 'pause' : 'play'}
          label={player.isPlaying ? 'Pause' : 'Play'}
          onClick={() => player.togglePlaying()}
        />
        <input
          type="range"
          aria-label="Frame"
          min={0}
          max={frames - 1}
          value={player.frame}
          onInput={(event) => player.pauseAt(event.currentTarget.valueAsNumber)}
        />
        <span class="counter">
          {player.frame * stride} / {(frames - 1) * stride}
        </span>
      </div>
    </section>
  );
}
