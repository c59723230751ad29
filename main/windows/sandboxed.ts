import { BrowserWindow, type BrowserWindowConstructorOptions, nativeTheme, type WebFrameMain } from 'electron';
import { resourcePath } from '#core/resources.ts';
import { builtPath, pageUrl } from '../protocol.ts';

const RELOAD_AT_MOST_EVERY_MS = 3000;

/** A window that shows one of the app's own pages, and can go nowhere else. */
export function openSandboxed(page: 'staff' | 'customer', options: BrowserWindowConstructorOptions): BrowserWindow {
  const window = new BrowserWindow({
    title: 'Changgu',
    icon: resourcePath('icons', 'icon.png'),
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#17191e' : '#ffffff',
    ...options,
    webPreferences: {
      preload: builtPath('preload', `${page}.cjs`),
      sandbox: true,
      contextIsolation: true,
      spellcheck: false,
      ...options.webPreferences,
    },
  });
  const { webContents } = window;
  // With any language set, the session fetches its dictionary from the internet, even where spelling is not checked.
  webContents.session.setSpellCheckerLanguages([]);
  webContents.setWindowOpenHandler(() => ({ action: 'deny' }));
  webContents.on('will-frame-navigate', (event) => {
    if (event.url !== webContents.getURL()) event.preventDefault();
  });
  const allowed = (permission: string) => permission === 'clipboard-sanitized-write';
  webContents.session.setPermissionCheckHandler((_, permission) => allowed(permission));
  webContents.session.setPermissionRequestHandler((_, permission, answer) => answer(allowed(permission)));

  // Drafts rest in the desk, so a page that crashed comes back as it was.
  let crashedAt = -Infinity;
  webContents.on('render-process-gone', () => {
    const pause = Math.max(0, crashedAt + RELOAD_AT_MOST_EVERY_MS - performance.now());
    crashedAt = performance.now() + pause;
    setTimeout(() => window.isDestroyed() || webContents.reload(), pause);
  });

  void window.loadURL(pageUrl(page));
  return window;
}

/** Whether a message came from that window's own page. */
export function isFrom(window: BrowserWindow | undefined, { senderFrame }: { senderFrame: WebFrameMain | null }) {
  return window?.isDestroyed() === false && senderFrame === window.webContents.mainFrame;
}
