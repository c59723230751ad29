// Real desks in scratch folders, for tests and benchmarks alike.
import { AREAS } from '#core/areas.ts';
import { valueOf } from '#core/failure.ts';
import { Host } from '#core/host.ts';
import { newFolder, removeFolder } from './scratch.ts';

/**
 * Opens the desk in `folder`, or makes one with no accounts and no data, where the guest may do everything.
 * `clock.now` is the time there: set it to travel. Without `now` it follows the real time.
 */
export async function openDesk({ folder = undefined, areas = AREAS, now = undefined, sample = false } = {}) {
  const clock = { now: typeof now === 'string' ? Date.parse(now) : now };
  const host = new Host({ folder: folder ?? newFolder(), areas, clock: () => clock.now ?? Date.now() });
  host.on('fault', (error) => console.error(error));
  const desk = (await host.open()) ?? (await host.create());
  const call = async (name, input?, options?) => valueOf(await host.call(name, input, options));
  if (sample) await call('desk.addSamples');
  return {
    host,
    desk,
    clock,
    call,
    store: desk.store,
    folder: host.folder,
    /** Calls as someone who holds these roles only. */
    as:
      (...roles) =>
      (name, input?) =>
        call(name, input, { person: { id: roles.join('+'), name: roles.join(' '), roles } }),
    async close() {
      await host.close();
      if (!folder) removeFolder(host.folder);
    },
  };
}
