import { useEffect, useState } from 'preact/hooks';

/** Tells its listeners that something has changed. */
export class Signal {
  private readonly listeners = new Set<() => void>();

  listen(listener: () => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  send(): void {
    for (const listener of this.listeners) listener();
  }
}

/** Draws the calling component again whenever `signal` is sent. */
export function useSignal(signal: Signal): void {
  const [, setCount] = useState(0);
  useEffect(() => {
    const redraw = (): void => setCount((count) => count + 1);
    redraw();
    return signal.listen(redraw);
  }, [signal]);
}
