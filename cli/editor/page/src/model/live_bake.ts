import { Signal } from '../signal';
import type { Clip, Draft, Message } from '../types';
import type { Player } from '../view/player';
import type { SpecDocument } from './document';
import { NoAnswer } from './server';

/** Clips with these words in their names show cloth well, so the editor starts with one. */
const LIVELY = [/twirl|dance/i, /run/i, /walk/i, /^/];

interface Wanted {
  draft: Draft;
  clip: string;
}

/** Keeps the player showing a bake of the present draft. */
export class LiveBake {
  readonly changed = new Signal();
  clip: string;
  messages: Message[] = [];
  /** What is being baked. The program cancels a bake when it gets any later request. */
  private running: Wanted | null = null;
  private done: Wanted | null = null;

  constructor(
    private readonly spec: SpecDocument,
    private readonly player: Player,
  ) {
    const { character, preferredClips } = spec.opening;
    const { clips } = character;
    const lively = LIVELY.flatMap((words) => clips.filter((each) => words.test(each)));
    this.clip = clips.find((each) => preferredClips.includes(each)) ?? lively.at(0) ?? '';
    spec.changed.listen(() => this.update());
    this.update();
  }

  get isCurrent(): boolean {
    return this.done?.draft === this.spec.history.present && this.done.clip === this.clip;
  }

  choose(clip: string): void {
    this.clip = clip;
    this.update();
  }

  private update(): void {
    const wanted = { draft: this.spec.history.present, clip: this.clip };
    const isUnderWay = this.running?.draft === wanted.draft && this.running.clip === wanted.clip;
    if (!this.isCurrent && !isUnderWay && this.spec.pending === 0 && !this.spec.server.isLost)
      void this.run(wanted);
    this.changed.send();
  }

  private async run(wanted: Wanted): Promise<void> {
    this.running = wanted;
    const endedBefore = this.spec.ended;
    const reply = await this.spec.server
      .ask<{ clip: Clip; messages: Message[] }>('bake', wanted)
      .catch((error: Error) => error);
    if (this.running !== wanted) return;
    this.running = null;
    if (!(reply instanceof NoAnswer)) {
      this.done = wanted;
      this.messages =
        reply instanceof Error ? [{ kind: 'error', text: reply.message }] : reply.messages;
      if (!(reply instanceof Error)) this.player.show(reply.clip);
    }
    // Two windows cancel each other's bakes, so only the one that has the focus tries again at once.
    // A bake that this window cancelled itself, as by saving, is always tried again.
    const isCancelledElsewhere = reply instanceof NoAnswer && this.spec.ended === endedBefore;
    if (!isCancelledElsewhere || document.hasFocus()) this.update();
    else addEventListener('focus', () => this.update(), { once: true });
  }
}
