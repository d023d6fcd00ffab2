const MOST_STEPS = 200;

/** The steps that undo and redo move through. */
export class History<Step> {
  private readonly past: Step[] = [];
  private future: Step[] = [];

  constructor(public present: Step) {}

  get earlier(): Step | undefined {
    return this.past.at(-1);
  }

  get later(): Step | undefined {
    return this.future.at(-1);
  }

  push(step: Step): void {
    if (this.past.push(this.present) > MOST_STEPS) this.past.shift();
    this.present = step;
    this.future = [];
  }

  undo(): void {
    this.future.push(this.present);
    this.present = this.past.pop()!;
  }

  redo(): void {
    this.past.push(this.present);
    this.present = this.future.pop()!;
  }
}
