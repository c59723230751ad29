import { signal } from '../controls/signal.ts';

/** A recovery key that was just made, until its owner says that it is safe. It outlives the screen that made it. */
export const freshKey = signal<string | null>(null);
