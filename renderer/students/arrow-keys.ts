import type { KeyboardEvent } from 'react';

const STEPS: Record<string, { x: number; y: number }> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/** The direction of an arrow key, which then does not scroll. */
export function stepOf(event: KeyboardEvent) {
  const step = STEPS[event.key];
  if (step) event.preventDefault();
  return step;
}
