// Stands between a client and a server on loopback, and goes wrong on request.
import { once } from 'node:events';
import { connect, createServer } from 'node:net';

/** PostgreSQL's ErrorResponse while it replays its log. */
function startingUp() {
  const fields = Buffer.from('SFATAL\0VFATAL\0C57P03\0Mthe database system is starting up\0\0');
  const head = Buffer.from('E....');
  head.writeInt32BE(fields.length + 4, 1);
  return Buffer.concat([head, fields]);
}

/**
 * `mode` is how new connections fare: `pass`, `refuse`, `silent`, or `starting` (57P03).
 * `at(text, fault)` strikes once, at the next request that contains `text`.
 */
export async function faultProxy(port) {
  const lines = new Set();
  let traps = [];

  const FAULTS = {
    /** The request never arrives. */
    cut: (line) => line.cut(),
    /** The server carries the request out, and its reply is lost. */
    loseReply(line, request) {
      line.onReply = (reply) => reply.includes('Z\0\0\0\x05') && line.cut();
      line.upstream.write(request);
    },
    /** Nothing more passes either way, and neither side is told. */
    silence: (line) => void (line.silent = true),
    /** The server carries the request out, and then nothing more passes. */
    silenceAfter(line, request) {
      line.upstream.write(request);
      line.silent = true;
    },
    /** Half of the request arrives. */
    stall(line, request) {
      line.upstream.write(request.subarray(0, request.length / 2));
      line.silent = true;
    },
    /** The client is cut off, and the request arrives when `deliverDelayed` is called. */
    delay(line, request) {
      line.silent = true;
      line.delayed = request;
      line.client.destroy();
    },
  };

  function relay(client) {
    const upstream = connect(proxy.target, '127.0.0.1').setNoDelay();
    const line = { client, upstream, silent: false, onReply: undefined, delayed: undefined };
    line.cut = () => {
      client.destroy();
      upstream.destroy();
      lines.delete(line);
    };
    lines.add(line);
    client.on('data', async (request) => {
      if (line.silent) return;
      const trap = traps.find(({ text, skip }, index) => request.includes(text) && (traps[index].skip--, skip === 0));
      if (!trap) return void upstream.write(request);
      traps = traps.filter((each) => each !== trap);
      proxy.struck++;
      const fault = typeof trap.fault === 'function' ? await trap.fault() : trap.fault;
      if (fault in FAULTS) FAULTS[fault](line, request);
      else upstream.write(request);
    });
    upstream.on('data', (reply) => (line.onReply ? line.onReply(reply) : line.silent || client.write(reply)));
    client.on('close', () => line.silent || line.onReply || line.cut());
    upstream.on('error', () => {}).on('close', () => line.silent || client.end());
  }

  const waiting = new Set();
  const server = createServer({ noDelay: true }, (client) => {
    client.on('error', () => {});
    proxy.connections++;
    if (proxy.mode === 'pass') return relay(client);
    waiting.add(client.resume());
    if (proxy.mode === 'refuse') client.resetAndDestroy();
    if (proxy.mode === 'starting') client.once('data', () => client.end(startingUp()));
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');

  const proxy = {
    port: server.address().port,
    target: port,
    mode: 'pass',
    connections: 0,
    struck: 0,
    /** The same URL, through this proxy. */
    reroute: (url) => Object.assign(new URL(url), { port: proxy.port }).href,
    /** `fault` is the name of one, or a function that is awaited and may give such a name. */
    at: (text, fault, skip = 0) => void traps.push({ text, fault, skip }),
    disarm: () => void (traps = []),
    silenceAll: () => lines.forEach((line) => (line.silent = true)),
    cutAll() {
      for (const line of lines) line.cut();
      for (const client of waiting) client.destroy();
      waiting.clear();
    },
    unplug() {
      proxy.mode = 'refuse';
      proxy.cutAll();
    },
    plugIn: () => void (proxy.mode = 'pass'),
    async deliverDelayed() {
      for (const line of lines) {
        if (!line.delayed) continue;
        if (!line.upstream.destroyed) await once(line.upstream.end(line.delayed), 'close').catch(() => {});
        line.cut();
      }
    },
    close() {
      proxy.cutAll();
      server.close();
    },
  };
  return proxy;
}
