// A desk in a process of its own, to be killed in the middle of an exchange.
import { SHOP } from '#test/core/sync/shop.ts';
import { openDesk } from '#test/support/desk.ts';

const { host } = await openDesk({ folder: process.argv[2], areas: SHOP });
await host.call('sync.now', { retries: 0 });
await host.close();
