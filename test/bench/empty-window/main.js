// The least that an Electron app can be: the peer of `launch` and `memory`.
import { app, BrowserWindow, Menu } from 'electron';

Menu.setApplicationMenu(null);
app.setPath('userData', app.commandLine.getSwitchValue('data-dir'));
void app.whenReady().then(() => {
  const page = `<main>empty</main><script>requestAnimationFrame(() => setTimeout(() => performance.mark('usable')))</script>`;
  return new BrowserWindow({ width: 1366, height: 768 }).loadURL(`data:text/html,${page}`);
});
