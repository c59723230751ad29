import { isIP } from 'node:net';
import { rootCertificates } from 'node:tls';
import type { Redis } from 'ioredis';
import { type Desk, perDesk } from '../desk.ts';
import { membership } from './membership.ts';

const PATIENCE_MS = 1000;
const RECONNECT_MS = 5000;

/** ioredis sends no server name, without which a hosted Redis cannot pick its certificate. */
function tlsOf({ hostname }: URL, ca?: string) {
  const isAddress = hostname.startsWith('[') || isIP(hostname);
  // `ca` was given for PostgreSQL, and Redis may come from another provider.
  return { servername: isAddress ? undefined : hostname, ca: ca ? [ca, ...rootCertificates] : undefined };
}

/** A client whose commands fail at once while Redis is away, and are never sent late or twice. It keeps trying. */
export async function openRedis(url: string, ca?: string): Promise<Redis> {
  const { Redis } = await import('ioredis');
  const redis = new Redis(url, {
    ...(url.startsWith('rediss:') && { tls: tlsOf(new URL(url), ca) }),
    lazyConnect: true,
    enableOfflineQueue: false,
    autoResendUnfulfilledCommands: false,
    maxRetriesPerRequest: 0,
    connectTimeout: PATIENCE_MS,
    commandTimeout: PATIENCE_MS,
    socketTimeout: PATIENCE_MS,
    disconnectTimeout: 0,
    retryStrategy: () => RECONNECT_MS * (0.5 + Math.random()),
  });
  // That Redis is away shows in its status, and is no one's emergency.
  redis.on('error', () => {});
  await redis.connect().catch(() => {});
  return redis;
}

const lineOf = perDesk((desk) => {
  const line: { url?: string | null; client?: Promise<Redis> } = {};
  desk.onClose(async () => (await line.client)?.disconnect());
  return line;
});

/** The desk's Redis while it answers. Only the first call waits, for a second at most. Any command may still fail. */
export async function redisOf(desk: Desk): Promise<Redis | undefined> {
  const { redis: url, ca } = desk.store.setting(membership) ?? {};
  const line = lineOf(desk);
  if (line.url !== url) {
    void line.client?.then((old) => old.disconnect());
    Object.assign(line, { url, client: url ? openRedis(url, ca) : undefined });
  }
  const client = await line.client;
  return client?.status === 'ready' ? client : undefined;
}
