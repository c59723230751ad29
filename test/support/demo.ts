// npm run demo:shared: local servers and two joined desks, side by side. All of it is gone once both windows close.
import { once } from 'node:events';
import { AREAS } from '#core/areas.ts';
import { openDesk } from './desk.ts';
import { newFolder, removeFolder } from './scratch.ts';
import { joinedDesk, openServer } from './servers.ts';
import { openApp } from './window.ts';

const server = await openServer({ redis: true });
const folders = [newFolder(), newFolder()];
process.on('exit', () => folders.forEach(removeFolder));

for (const [place, name] of ['Left', 'Right'].entries()) {
  const desk = await openDesk({ folder: folders[place] });
  // Written as real work, since samples would stay behind.
  if (place === 0) for (const area of AREAS) await area.sample?.(desk.host.context(desk.desk.person));
  await joinedDesk(server, undefined, { desk, name });
  await desk.close();
}

const apps = await Promise.all(folders.map((folder) => openApp(folder)));
for (const [place, { electron }] of apps.entries()) {
  await electron.evaluate(({ BrowserWindow, screen }, side) => {
    const { x, y, width, height } = screen.getPrimaryDisplay().workArea;
    const half = Math.floor(width / 2);
    BrowserWindow.getAllWindows()[0].setBounds({ x: x + side * half, y, width: half, height });
  }, place);
}

console.log(`Two desks share one server. Change something in one window and watch the other, or write by hand:

  psql ${server.postgres}

Redis is at ${server.redis.url}. Close both windows to end the demonstration.`);
await Promise.all(apps.map(({ electron }) => once(electron, 'close')));
await server.close();
await server.cluster.stop();
