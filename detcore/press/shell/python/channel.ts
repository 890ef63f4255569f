/** Typed calls in both directions between the page and its worker. */

// deno-lint-ignore no-explicit-any
type Services = Record<string, (...parameters: any[]) => unknown>;

type Message =
  | { id: number; service: string; parameters: unknown[] }
  | { id: number; result: unknown }
  | { id: number; error: string };

interface Port {
  postMessage(message: Message, options: { transfer: Transferable[] }): void;
  onmessage: ((event: MessageEvent) => void) | null;
}

export class Channel<Theirs extends Services> {
  readonly #waiting = new Map<number, PromiseWithResolvers<unknown>>();
  #lastId = 0;
  #closedBy?: Error;

  constructor(readonly port: Port, readonly ours: Services) {
    port.onmessage = (event) => this.#receive(event.data);
  }

  ask<Name extends keyof Theirs & string>(
    service: Name,
    ...parameters: Parameters<Theirs[Name]>
  ): Promise<Awaited<ReturnType<Theirs[Name]>>> {
    if (this.#closedBy) return Promise.reject(this.#closedBy);
    const answer = Promise.withResolvers<unknown>();
    this.#waiting.set(++this.#lastId, answer);
    this.port.postMessage({ id: this.#lastId, service, parameters }, { transfer: [] });
    return answer.promise as Promise<Awaited<ReturnType<Theirs[Name]>>>;
  }

  /** Fails every question, open or yet to come, with `reason`. */
  close(reason: Error): void {
    this.#closedBy = reason;
    this.port.onmessage = null;
    for (const answer of this.#waiting.values()) answer.reject(reason);
    this.#waiting.clear();
  }

  async #receive(message: Message): Promise<void> {
    const { id } = message;
    if ("service" in message) {
      try {
        const result = await this.ours[message.service](...message.parameters);
        const transfer = result instanceof ImageBitmap ? [result] : [];
        this.port.postMessage({ id, result }, { transfer });
      } catch (error) {
        this.port.postMessage({ id, error: `${error}` }, { transfer: [] });
      }
      return;
    }
    const answer = this.#waiting.get(id);
    this.#waiting.delete(id);
    if ("error" in message) answer?.reject(new Error(message.error));
    else answer?.resolve(message.result);
  }
}
