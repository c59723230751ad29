import { readFileSync } from 'node:fs';
import { HOUR } from '../calendar.ts';
import type { Context } from '../operation.ts';
import { count } from '../popularity/counts.ts';
import { resourcePath } from '../resources.ts';
import { listing as listingKind, reviewer } from './kinds.ts';
import { type Content, type Draft, draft, type Reason, type Report, type Verdict } from './listing.ts';
import { explain } from './reviewing.ts';
import { screen } from './screening.ts';
import { closed, decided, edited, posted, reported } from './states.ts';

/** A listing and what has happened to it. Its photos are the names of files. */
interface Story extends Draft {
  key: string;
  hoursAgo: number;
  verdict?: Verdict;
  reasons?: Reason[];
  edit?: Partial<Content>;
  reports?: Omit<Report, 'at'>[];
  sold?: boolean;
  views?: number;
}

const REVIEWERS = ['Reviewer A', 'Reviewer B'];

export async function addSampleListings(context: Context): Promise<void> {
  const { now, write } = context;
  const lines = readFileSync(resourcePath('samples', 'listings.jsonl'), 'utf8').trim().split('\n');
  await write((tx) => {
    const reviewers = REVIEWERS.map((name) => tx.put(reviewer, { name }).id);
    for (const [index, line] of lines.entries()) {
      const {
        key,
        hoursAgo,
        verdict,
        reasons = [],
        edit,
        reports = [],
        sold,
        views,
        ...said
      }: Story = JSON.parse(line);
      const photos = said.photos.map((name) =>
        tx.attach(listingKind, readFileSync(resourcePath('samples', 'listing-photos', `${name}.jpg`))),
      );
      let listing = posted(key, draft.parse({ ...said, photos }), now - hoursAgo * HOUR);
      if (verdict) {
        const reason = explain(context, listing.authored, reasons, '');
        const ruling = { verdict, reasons, reason, reviewer: reviewers[index % reviewers.length]! };
        listing = decided(listing, ruling, listing.postedAt + (1 + (index % 5)) * HOUR);
      }
      if (edit) listing = edited(listing, { ...listing, ...edit }, () => false, now - 6 * HOUR);
      for (const report of reports) listing = reported(listing, { ...report, at: now - 2 * HOUR });
      tx.put(listingKind, sold ? closed(listing, 'sold', now - HOUR) : listing);
      if (views) count(tx, listingKind.name, key, 'views', views);
    }
  });
  await screen(context);
}
