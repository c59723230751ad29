import { onTestFinished } from 'vitest';
import { faultProxy } from '#test/support/fault-proxy.ts';
import { joinedDesk, testServer } from '#test/support/servers.ts';
import { acting, SHOP } from './shop.ts';

/** A server and two desks of the small shop, each behind a proxy of its own. Both have the pages that are named. */
export async function twoDesks({ pages = [], ...options } = {}) {
  const server = await testServer({ areas: SHOP, ...options });
  async function join(areas?, deskOptions?) {
    const proxy = await faultProxy(server.cluster.port);
    onTestFinished(() => proxy.close());
    return { ...acting(await joinedDesk(server, areas, { through: proxy, ...deskOptions })), proxy };
  }
  const a = await join();
  for (const slug of pages) await a.retitle(slug, { ko: '처음', en: 'First' });
  await a.sync();
  const b = await join();
  const titles = async () =>
    Object.fromEntries((await server.sql('SELECT slug, title FROM page')).map(({ slug, title }) => [slug, title]));
  return { server, a, b, join, titles };
}

/** Each syncs in turn. */
export async function inTurn(...desks) {
  for (const desk of desks) await desk.sync();
}
