import { app, type BrowserWindow, Menu, type MenuItemConstructorOptions as Item } from 'electron';
import type { TFunction } from 'i18next';
import type { MenuAction } from '../preload/bridge.ts';

/** The menu bar and the context menu of text fields, in the staff's language. */
export function setMenus(window: BrowserWindow, t: TFunction, choose: (action: MenuAction) => void): void {
  // The page itself listens for these keys, so the menu only shows them.
  const action = (name: MenuAction, accelerator: string): Item => ({
    label: t(`menu.${name}`),
    accelerator,
    registerAccelerator: false,
    click: () => choose(name),
  });
  const roles = (...names: (Item['role'] & keyof typeof ROLE_TEXTS)[]) =>
    names.map((role): Item => ({ role, label: t(ROLE_TEXTS[role]) }));
  const line: Item = { type: 'separator' };
  const clipboard = roles('cut', 'copy', 'paste', 'selectAll');

  Menu.setApplicationMenu(
    Menu.buildFromTemplate([
      {
        label: app.name,
        submenu: [action('settings', 'CmdOrCtrl+,'), action('lock', 'CmdOrCtrl+L'), line, ...roles('quit')],
      },
      {
        label: t('edit'),
        submenu: [...roles('undo', 'redo'), line, ...clipboard, line, action('find', 'CmdOrCtrl+K')],
      },
      {
        label: t('menu.view'),
        submenu: [
          action('swap', 'F2'),
          action('clear', 'F4'),
          line,
          { role: 'zoomIn', accelerator: 'CmdOrCtrl+=', label: t('menu.zoomIn') },
          ...roles('zoomOut', 'resetZoom', 'togglefullscreen'),
        ],
      },
      { label: t('menu.help'), submenu: [action('help', 'F1')] },
    ]),
  );
  window.webContents.removeAllListeners('context-menu').on('context-menu', (_, { isEditable, selectionText }) => {
    if (isEditable || selectionText) Menu.buildFromTemplate(isEditable ? clipboard : roles('copy')).popup({ window });
  });
}

const ROLE_TEXTS = {
  undo: 'undo',
  redo: 'menu.redo',
  cut: 'menu.cut',
  copy: 'copy',
  paste: 'menu.paste',
  selectAll: 'selectAll',
  quit: 'menu.quit',
  zoomOut: 'menu.zoomOut',
  resetZoom: 'menu.resetZoom',
  togglefullscreen: 'menu.fullScreen',
} as const;
