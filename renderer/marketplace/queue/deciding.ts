// Works through the queue without waiting for the disk: the next listing is shown at once, and one whose decision
// fails comes back.
import { useRef, useState } from 'react';
import type { Reason, Verdict } from '#core/marketplace/listing.ts';
import type { ItemResult } from '#core/marketplace/reviewing.ts';
import { showFailure } from '../../controls/notify.tsx';
import { call, type Output } from '../../controls/operations.ts';

export type Item = Output<'marketplace.queue'>['items'][number];

export interface Outcome {
  verdict: Verdict;
  results: (ItemResult & { item: Item })[];
}

const UNDO_DEPTH = 50;
const editionOf = ({ listing }: Item) => `${listing.edition} ${listing.key}`;

export function useDeciding(queued: Item[], claimed: ReadonlyMap<string, string>) {
  const [decided, setDecided] = useState<string[]>([]);
  // The listing under review is kept as it was seen. Nothing that arrives takes its place under the reviewer's hand.
  const [current, show] = useState<Item>();
  const [last, setLast] = useState<Outcome>();
  const undoable = useRef<Promise<Outcome | undefined>[]>([]);

  const items = queued.filter((item) => !decided.includes(editionOf(item)));
  const place = items.findIndex(({ listing }) => listing.key === current?.listing.key);
  const firstFree = (among: Item[]) => among.find(({ listing }) => !claimed.has(listing.key)) ?? among[0];
  if (!current && items.length > 0) show(firstFree(items));

  /** Hides these until the queue itself no longer has them, and moves on if one of them is being shown. */
  function pass(passed: Item[]) {
    const stillQueued = new Set(queued.map(editionOf));
    setDecided([...decided.filter((each) => stillQueued.has(each)), ...passed.map(editionOf)]);
    const stays = ({ listing }: Item) => !passed.some((item) => item.listing.key === listing.key);
    if (current && !stays(current))
      show(firstFree([...items.slice(place + 1), ...items.slice(0, place + 1)].filter(stays)));
  }

  const bringBack = (back: Item[]) => setDecided((all) => all.filter((each) => !back.map(editionOf).includes(each)));

  function decide(chosen: Item[], verdict: Verdict, reasons: Reason[], note: string) {
    pass(chosen);
    const listings = chosen.map(({ listing: { key, edition } }) => ({ key, edition }));
    const deciding = call('marketplace.decide', { listings, verdict, reasons, note }).then(
      (results): Outcome => {
        const outcome = { verdict, results: results.map((result, at) => ({ ...result, item: chosen[at]! })) };
        setLast(outcome);
        return outcome;
      },
      (error: unknown) => {
        bringBack(chosen);
        showFailure(error);
        return undefined;
      },
    );
    undoable.current = [...undoable.current.slice(1 - UNDO_DEPTH), deciding];
    return deciding;
  }

  async function undo() {
    const done = (await undoable.current.pop())?.results.filter(({ failure }) => !failure) ?? [];
    if (done.length === 0) return;
    const results = await call('marketplace.undo', { listings: done.map(({ key, edition }) => ({ key, edition })) });
    setLast(undefined);
    for (const { failure } of results) if (failure) showFailure(failure);
    const at = results.findIndex(({ failure }) => !failure);
    const item = done[at]?.item;
    if (item) show({ ...item, listing: { ...item.listing, edition: results[at]!.edition } });
  }

  return { items, current, place, last, show, pass, decide, undo };
}
