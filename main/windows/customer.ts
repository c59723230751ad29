import { type BrowserWindow, type Display, ipcMain, screen } from 'electron';
import { type CustomerReply, customerReply, type CustomerScreen } from '#core/customer-view.ts';
import { LAST_RESORT } from '#core/language/language.ts';
import { isFrom, openSandboxed } from './sandboxed.ts';

/** The window that faces the customer: on a second monitor where there is one, else swapped in over the staff's. */
export class CustomerWindow {
  readonly #staff: BrowserWindow;
  #window?: BrowserWindow;
  #screen: CustomerScreen = { language: LAST_RESORT, view: { type: 'welcome' } };

  constructor(staff: BrowserWindow, onReply: (reply: CustomerReply) => void) {
    this.#staff = staff;
    ipcMain.on('watching', (event) => isFrom(this.#window, event) && this.show(this.#screen));
    ipcMain.on('reply', (event, message) => {
      const { data: reply } = customerReply.safeParse(message);
      if (!reply || !isFrom(this.#window, event)) return;
      if (reply.type === 'swap') this.swap();
      else onReply(reply);
    });
    // Opened afresh when next needed, on whichever monitor is then free.
    screen.on('display-added', () => this.#window?.destroy());
    screen.on('display-removed', () => this.#window?.destroy());
    staff.on('closed', () => this.#window?.destroy());
  }

  show(next: CustomerScreen): void {
    this.#screen = next;
    if (this.#staff.isDestroyed()) return;
    if (!this.#window && this.#secondMonitor()) this.#open().showInactive();
    this.#window?.webContents.send('screen', next);
  }

  clear(): void {
    if (this.#screen.view.type !== 'welcome') this.show({ ...this.#screen, view: { type: 'welcome' } });
  }

  /** Brings it to the front, or gives the front back to the staff. */
  swap(): void {
    const alone = !this.#secondMonitor();
    if (!(alone ? this.#window?.isVisible() : this.#window?.isFocused())) return (this.#window ?? this.#open()).show();
    if (alone) this.#window?.hide();
    this.#staff.focus();
  }

  #staffMonitor(): Display {
    return screen.getDisplayMatching(this.#staff.getBounds());
  }

  #secondMonitor(): Display | undefined {
    const taken = this.#staffMonitor().id;
    return screen.getAllDisplays().find(({ id }) => id !== taken);
  }

  #open(): BrowserWindow {
    const { bounds } = this.#secondMonitor() ?? this.#staffMonitor();
    const window = openSandboxed('customer', {
      ...bounds,
      show: false,
      frame: false,
      fullscreen: true,
      webPreferences: { backgroundThrottling: false },
    });
    window.removeMenu();
    window.on('closed', () => (this.#window = undefined));
    return (this.#window = window);
  }
}
