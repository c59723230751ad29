import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { app, type BrowserWindow, type Rectangle, screen } from 'electron';
import { openSandboxed } from './sandboxed.ts';

interface Placement {
  bounds: Partial<Rectangle>;
  maximized: boolean;
}

const FIRST: Placement = { bounds: { width: 1366, height: 768 }, maximized: false };

/** Where the window last was, if a monitor is still there. */
function recall(file: string): Placement {
  try {
    const placement = JSON.parse(readFileSync(file, 'utf8'));
    const { x, y, width, height } = screen.getDisplayMatching(placement.bounds).workArea;
    const middle = { x: placement.bounds.x + placement.bounds.width / 2, y: placement.bounds.y + 20 };
    return middle.x > x && middle.x < x + width && middle.y > y && middle.y < y + height ? placement : FIRST;
  } catch {
    return FIRST;
  }
}

export function openStaffWindow(): BrowserWindow {
  const file = join(app.getPath('userData'), 'placement.json');
  const { bounds, maximized } = recall(file);
  const window = openSandboxed('staff', { ...bounds, minWidth: 900, minHeight: 560, autoHideMenuBar: true });
  if (maximized) window.maximize();
  window.on('close', () => {
    const placement: Placement = { bounds: window.getNormalBounds(), maximized: window.isMaximized() };
    writeFileSync(file, JSON.stringify(placement));
  });
  return window;
}
