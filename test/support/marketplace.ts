// Listings for tests. `desk` is what `testDesk` or `joinedDesk` gives.
import { readFileSync } from 'node:fs';
import { resourcePath } from '#core/resources.ts';

export const importing = (desk, ...rows) => {
  const lines = rows.map((row) =>
    JSON.stringify({ seller: `of-${row.key}`, category: 'other', price: 10_000, ...row }),
  );
  return desk.call('marketplace.import', { source: { content: lines.join('\n') } });
};

export const listingAt = async (desk, key) => (await desk.call('marketplace.inspect', { key })).listing;

/** Gives the one item's result. `seen` is a listing, or a key for its latest edition. */
export async function decide(desk, seen, verdict = 'approved', reasons = verdict === 'approved' ? [] : ['details']) {
  const { key, edition } = typeof seen === 'string' ? await listingAt(desk, seen) : seen;
  return (await desk.call('marketplace.decide', { listings: [{ key, edition }], verdict, reasons }))[0];
}

/** The codes of each waiting listing's flags, by key, in the order of the queue. */
export const flagsOf = async (desk) =>
  Object.fromEntries((await desk.call('marketplace.wholeQueue', {})).map(({ key, flags }) => [key, flags]));

export const samplePhoto = (name) => ({
  name: `${name}.jpg`,
  bytes: readFileSync(resourcePath('samples', 'listing-photos', `${name}.jpg`)),
});
