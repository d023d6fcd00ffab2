import { Signal } from '../signal';
import type { Draft, Edit, Evaluation, Layer, Message, Opening } from '../types';
import { History } from './history';
import { Server } from './server';
import { allWork, dropWork, keepWork, type UnsavedWork } from './unsaved_work';

const POLLING_PAUSE = 1500;

function areSame(a: Draft, b: Draft): boolean {
  const isInBoth = ({ attribute, node, values }: Layer, i: number): boolean =>
    attribute === b.layers[i].attribute &&
    node === b.layers[i].node &&
    values.every((value, j) => value === b.layers[i].values[j]);
  return a.text === b.text && a.layers.length === b.layers.length && a.layers.every(isInBoth);
}

/** The spec that is being edited: its drafts, what the program makes of them, and its files. */
export class SpecDocument {
  readonly changed = new Signal();
  readonly history: History<Draft>;
  /** The name of the map whose values each evaluation is to have. */
  shownMap = '';
  /** How many tasks are waiting or under way. */
  pending = 0;
  /** How many tasks have ended. A task's request to the program cancels a running bake. */
  ended = 0;
  /** The files' revision, if someone else has changed them. */
  conflict: string | null = null;
  notices: Message[];
  private saved: Draft | null;
  private revision: string;
  private hasStored = false;
  private queue: Promise<unknown> = Promise.resolve();

  private constructor(
    readonly server: Server,
    readonly opening: Opening,
    public state: Evaluation,
  ) {
    this.history = new History(opening.draft);
    this.saved = opening.isSaved ? opening.draft : null;
    this.revision = opening.revision;
    this.notices = opening.messages;
    server.changed.listen(() => this.changed.send());
    setInterval(() => void this.poll(), POLLING_PAUSE);
  }

  static async open(): Promise<SpecDocument> {
    const server = new Server();
    const stored = await allWork();
    const opening = await server.ask<Opening>('open', {
      charactersInUse: stored.map((each) => each.characterRevision),
    });
    const state = await server.ask<Evaluation>('edit', { draft: opening.draft });
    const opened = new SpecDocument(server, opening, state);
    const work = stored.find((each) => each.spec === opening.spec);
    if (work) await opened.restore(work);
    return opened;
  }

  get isSaved(): boolean {
    return this.history.present === this.saved;
  }

  /** Whether the user has done anything that is not saved. The automatic set-up does not count. */
  get hasUnsavedWork(): boolean {
    return this.history.present !== (this.saved ?? this.opening.draft);
  }

  /**
   * Makes an edit, once the earlier ones are done. It rejects if the program refuses the result, and
   * gives false if `accepts` does. Either way the draft stays as it was.
   */
  apply(
    make: (draft: Draft, state: Evaluation) => Edit,
    accepts?: (state: Evaluation) => boolean,
  ): Promise<boolean> {
    return this.inTurn(async () => {
      const before = this.history.present;
      const edit = make(before, this.state);
      this.storeUnsavedWork(edit);
      const layers = edit.layers ?? before.layers;
      const state = await this.evaluate({ text: before.text, layers }, edit);
      if (accepts && !accepts(state)) return false;
      const after = {
        text: state.text,
        layers: layers.filter((each) => state.attributes.includes(each.attribute)),
      };
      if (!areSame(before, after)) this.history.push(after);
      this.state = state;
      return true;
    });
  }

  /** Evaluates the draft again, for another map or to drop values that were only tried. */
  refresh(): Promise<void> {
    return this.inTurn(async () => {
      this.state = await this.evaluate(this.history.present);
    });
  }

  step(way: 'undo' | 'redo'): Promise<void> {
    return this.inTurn(async () => {
      const draft = way === 'undo' ? this.history.earlier : this.history.later;
      if (!draft) return;
      this.state = await this.evaluate(draft);
      this.history[way]();
    });
  }

  /** With `overwrites`, it also replaces what someone else has saved meanwhile. */
  save(overwrites = false): Promise<void> {
    return this.inTurn(async () => {
      const draft = this.history.present;
      const expected = (overwrites && this.conflict) || this.revision;
      const { isSaved, revision } = await this.server.ask<{ isSaved: boolean; revision: string }>(
        'save',
        { draft, revision: expected },
      );
      this.conflict = isSaved ? null : revision;
      if (!isSaved) return;
      this.saved = draft;
      this.revision = revision;
    });
  }

  /** Gives up the unsaved work, and opens the files as they are on disk. */
  async revert(): Promise<void> {
    this.saved = this.history.present;
    await dropWork(this.opening.spec).catch(() => undefined);
    location.reload();
  }

  private evaluate(draft: Draft, { changes, cloth }: Edit = {}): Promise<Evaluation> {
    return this.server.askUntilAnswered<Evaluation>('edit', {
      draft,
      changes,
      cloth,
      map: this.shownMap,
    });
  }

  private inTurn<Result>(task: () => Promise<Result>): Promise<Result> {
    ++this.pending;
    const done = this.queue.then(task).finally(() => {
      --this.pending;
      ++this.ended;
      this.storeUnsavedWork();
      this.changed.send();
    });
    this.queue = done.catch(() => undefined);
    return done;
  }

  private storeUnsavedWork(edit?: Edit): void {
    const { spec, characterRevision } = this.opening;
    const work = {
      spec,
      characterRevision,
      revision: this.revision,
      draft: this.history.present,
      edit,
    };
    const isWorthKeeping = edit !== undefined || this.hasUnsavedWork;
    // What is stored may be another tab's, or for another export of the model.
    if (!isWorthKeeping && !this.hasStored) return;
    this.hasStored = isWorthKeeping;
    (async () => (isWorthKeeping ? keepWork(work) : dropWork(spec)))().catch(() =>
      this.notice(
        'warning',
        'This browser does not let the page keep unsaved work, so save before you reload.',
      ),
    );
  }

  private notice(kind: Message['kind'], text: string): void {
    if (this.notices.some((each) => each.text === text)) return;
    this.notices = [...this.notices, { kind, text }];
    this.changed.send();
  }

  private async restore({ characterRevision, revision, draft, edit }: UnsavedWork): Promise<void> {
    if (characterRevision !== this.opening.characterRevision) {
      return this.notice(
        'warning',
        'Your unsaved work was for an earlier export of the model. To get it back, edit that export before you change anything here.',
      );
    }
    try {
      this.state = await this.evaluate(draft);
    } catch (error) {
      return this.notice(
        'warning',
        `Your unsaved work no longer fits: ${(error as Error).message}`,
      );
    }
    this.history.push(draft);
    this.hasStored = true;
    this.revision = revision;
    if (edit) await this.apply(() => edit).catch(() => undefined);
    this.notice('note', 'Your unsaved work is back. Undo returns to the spec as it was opened.');
  }

  private async poll(): Promise<void> {
    const known = this.revision;
    const reply = await this.server.ask<{ revision: string }>('status').catch(() => null);
    // During a save, the files are changing by the editor's own doing.
    if (!reply || this.pending > 0 || known !== this.revision) return;
    const conflict = reply.revision === known ? null : reply.revision;
    if (conflict === this.conflict) return;
    this.conflict = conflict;
    this.changed.send();
  }
}
