import { readPacket, writePacket } from '../packet';
import { Signal } from '../signal';

const SUPERSEDED = 409;
const FORBIDDEN = 403;

/** The program has not answered, which says nothing against the request. */
export class NoAnswer extends Error {}

/** Sends requests to the program, and knows whether it is still there. */
export class Server {
  readonly changed = new Signal();
  isLost = false;

  async ask<Reply>(name: string, content: object = {}): Promise<Reply> {
    let response: Response;
    let body: ArrayBuffer;
    try {
      response = await fetch(`api/${name}${location.search}`, {
        method: 'POST',
        body: writePacket(content),
      });
      body = await response.arrayBuffer();
    } catch {
      this.setLost(true);
      throw new NoAnswer('the editor’s program does not answer');
    }
    // Another run of the program has another token.
    this.setLost(response.status === FORBIDDEN);
    if (response.ok) return readPacket<Reply>(body);
    const reason = new TextDecoder().decode(body).trim();
    throw this.isLost || response.status === SUPERSEDED ? new NoAnswer(reason) : new Error(reason);
  }

  async askUntilAnswered<Reply>(name: string, content: object): Promise<Reply> {
    for (;;) {
      try {
        return await this.ask<Reply>(name, content);
      } catch (error) {
        if (!(error instanceof NoAnswer)) throw error;
        await new Promise((resolve) => setTimeout(resolve, 1000));
      }
    }
  }

  private setLost(isLost: boolean): void {
    if (isLost === this.isLost) return;
    this.isLost = isLost;
    this.changed.send();
  }
}
