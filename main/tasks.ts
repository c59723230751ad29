import type { CallOptions } from '#core/host.ts';
import type { Task } from '../preload/bridge.ts';

/** Calls that are reporting progress, which the window lists and can cancel. */
export class Tasks {
  readonly #running = new Map<number, Task & { control: AbortController }>();
  readonly #tell: (tasks: Task[]) => void;
  #last = 0;

  constructor(tell: (tasks: Task[]) => void) {
    this.#tell = tell;
  }

  async follow<Result>(work: (options: CallOptions) => Promise<Result>): Promise<Result> {
    const id = ++this.#last;
    const control = new AbortController();
    const progress = (done: number, total: number) => {
      const shown = this.#running.get(id);
      if (shown && Math.abs(done / total - shown.done / shown.total) < 0.01) return;
      this.#running.set(id, { id, done, total, control });
      this.#publish();
    };
    try {
      return await work({ progress, signal: control.signal });
    } finally {
      if (this.#running.delete(id)) this.#publish();
    }
  }

  cancel(id: number): void {
    this.#running.get(id)?.control.abort();
  }

  #publish(): void {
    this.#tell([...this.#running.values()].map(({ id, done, total }) => ({ id, done, total })));
  }
}
