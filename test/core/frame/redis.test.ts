import { once } from 'node:events';
import { createServer } from 'node:tls';
import { expect, onTestFinished, test } from 'vitest';
import { openRedis } from '#core/server/redis.ts';

test('over TLS Redis is asked for by name, which a hosted one needs to pick its certificate', async () => {
  const asked = [];
  const server = createServer({
    SNICallback(name, answer) {
      asked.push(name);
      answer(new Error('This test has no certificate'));
    },
  }).listen(0, 'localhost');
  onTestFinished(() => void server.close());
  await once(server, 'listening');

  const redis = await openRedis(`rediss://localhost:${server.address().port}`);
  onTestFinished(() => redis.disconnect());
  await expect.poll(() => asked[0], { timeout: 30_000 }).toBe('localhost');
});
