// Joins the domain to the windows: the one IPC entry, and the notices that go the other way.
import { app, type BrowserWindow, type IpcMainInvokeEvent } from 'electron';
import { AREAS } from '#core/areas.ts';
import type { Outcome } from '#core/failure.ts';
import { Host } from '#core/host.ts';
import type { Notice } from '../preload/bridge.ts';
import { Tasks } from './tasks.ts';
import { windowArea } from './window-area.ts';
import { CustomerWindow } from './windows/customer.ts';
import { isFrom } from './windows/sandboxed.ts';
import { Workers } from './workers.ts';

const NOT_ALLOWED: Outcome = { failure: { code: 'common.notAllowed', params: {} } };
const GATHER_CHANGES_MS = 50;

/** Tells of a change at once, and of those that follow hard on it together. */
function gathering(tell: (topics: string[]) => void) {
  const waiting = new Set<string>();
  let timer: NodeJS.Timeout | undefined;
  const flush = () => {
    timer = waiting.size > 0 ? setTimeout(flush, GATHER_CHANGES_MS) : undefined;
    if (timer) tell([...waiting]);
    waiting.clear();
  };
  return (topics: string[]) => {
    for (const topic of topics) waiting.add(topic);
    if (!timer || waiting.has('session')) {
      clearTimeout(timer);
      flush();
    }
  };
}

export function hostDesk(folder: string, staff: BrowserWindow) {
  const tell = (notice: Notice) => void (staff.isDestroyed() || staff.webContents.send('notice', notice));
  const tasks = new Tasks((running) => tell({ type: 'tasks', tasks: running }));
  const customer = new CustomerWindow(staff, (reply) => tell({ type: 'reply', reply }));
  const chosen = new Set<unknown>();
  const workers = new Workers(folder);
  const areas = [...AREAS, windowArea({ staff, customer, tasks, chosen, tell })];
  const host = new Host({ folder, areas, offload: (errand, options) => workers.run(errand, options) });

  function answer(event: IpcMainInvokeEvent, name: string, input?: Record<string, unknown>) {
    const paths = host.operations.get(name)?.paths?.flatMap((field) => input?.[field] ?? []) ?? [];
    if (!isFrom(staff, event) || !paths.every((path) => chosen.has(path))) return NOT_ALLOWED;
    return tasks.follow((options) => host.call(name, input, options));
  }

  host.on(
    'change',
    gathering((topics) => {
      if (!host.desk?.person) customer.clear();
      tell({ type: 'change', topics });
    }),
  );
  // A desktop keeps an app's output in its own logs, and a fault's message may quote a customer.
  if (!app.isPackaged) host.on('fault', (error) => console.error(error));
  host.on('open', (desk) => desk.onClose(() => workers.stop()));
  process.on('uncaughtException', (error) => host.report(error));
  host.serve((job) => tasks.follow(job));

  // While the page is still loading. Whatever goes wrong is told to it when it asks for the session.
  void host.call('desk.session');

  staff.on('closed', () => app.quit());
  app.once('will-quit', (event) => {
    event.preventDefault();
    void host.close().finally(() => app.exit());
  });
  return { languages: host.languages, answer };
}
