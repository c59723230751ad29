// How a listing moves between states. server.ts holds the same rules for what a website writes by SQL.
import { Refusal } from '../refusal.ts';
import {
  type Content,
  CONTENT_FIELDS,
  type Decision,
  type Draft,
  LIMITS,
  type Listing,
  OPEN,
  type Report,
} from './listing.ts';

const spelled = (value: Content[keyof Content]) =>
  typeof value === 'object' ? JSON.stringify(Object.entries(value).sort()) : value;

export function changedFields(before: Content, after: Content): (keyof Content)[] {
  return CONTENT_FIELDS.filter((field) => spelled(before[field]) !== spelled(after[field]));
}

export function contentOf({ title, description, category, price, condition, place, photos }: Content): Content {
  return { title, description, category, price, condition, place, photos };
}

export function posted(key: string, draft: Draft, now: number): Listing {
  const standing = { status: 'pending' as const, reason: '', queuedAt: now, reports: [], reviewed: null };
  return { key, ...draft, ...standing, decisions: [], edition: 1, postedAt: now, editedAt: now, touchedAt: now };
}

const settled = ({ verdict, reasons, reviewer, at, waited }: Decision) => ({ verdict, reasons, reviewer, at, waited });

/** Every change is a new edition, after which the last decision can no longer be undone. */
function next(listing: Listing, changes: Partial<Listing>, now: number): Listing {
  const decisions = listing.decisions.map(settled);
  return { ...listing, decisions, ...changes, edition: listing.edition + 1, touchedAt: now };
}

/**
 * An edit goes back to review, keeping its place if it is there already. Only a live listing's change of price stays
 * live, unless that price is odd. A listing that was sold or taken down stays so.
 */
export function edited(listing: Listing, content: Content, isOddPrice: () => boolean, now: number): Listing {
  const changed = changedFields(listing, content);
  if (changed.length === 0) return listing;
  const edit = { ...contentOf(content), editedAt: now };
  const { status } = listing;
  const staysLive = status === 'approved' && changed.join() === 'price' && !isOddPrice();
  if (staysLive || status === 'pending' || status === 'sold' || status === 'removed') return next(listing, edit, now);
  const queuedAt = listing.queuedAt ?? now;
  return next(listing, { ...edit, status: 'pending', reason: '', queuedAt, reviewed: contentOf(listing) }, now);
}

export type Ruling = Pick<Decision, 'verdict' | 'reasons' | 'reviewer'> & { reason: string };

export function decided(listing: Listing, { reason, ...ruling }: Ruling, now: number): Listing {
  const { status, queuedAt, reports, reviewed } = listing;
  if (queuedAt === null && (ruling.verdict === 'approved' || !OPEN.includes(status))) {
    throw new Refusal('marketplace.notInQueue');
  }
  // Rejecting what buyers can already see takes it down.
  const verdict = ruling.verdict === 'rejected' && status === 'approved' ? 'removed' : ruling.verdict;
  const waited = queuedAt === null ? null : Math.max(0, now - queuedAt);
  const undo = { status, reason: listing.reason, queuedAt, reports, reviewed };
  const after = next(listing, { status: verdict, reason, queuedAt: null, reports: [], reviewed: null }, now);
  const decisions = [...after.decisions, { ...ruling, verdict, at: now, waited, undo }].slice(-LIMITS.decisions);
  return { ...after, decisions };
}

export function undone(listing: Listing, now: number): Listing {
  const undo = listing.decisions.at(-1)?.undo;
  if (!undo) throw new Refusal('marketplace.cannotUndo');
  return next(listing, { ...undo, decisions: listing.decisions.slice(0, -1) }, now);
}

/** A reported listing stays live while it waits. Each buyer counts once. */
export function reported(listing: Listing, report: Report): Listing {
  const { status, reports } = listing;
  if (status !== 'approved' && status !== 'pending') throw new Refusal('marketplace.notOpen');
  if (reports.length >= LIMITS.reports || reports.some(({ reporter }) => reporter === report.reporter)) return listing;
  return next(listing, { reports: [...reports, report], queuedAt: listing.queuedAt ?? report.at }, report.at);
}

export function closed(listing: Listing, status: 'sold' | 'expired', now: number): Listing {
  if (!OPEN.includes(listing.status)) throw new Refusal('marketplace.notOpen');
  return next(listing, { status, reason: '', queuedAt: null }, now);
}

/** Tells whoever acts on an edition that is no longer the latest what happened in between. */
export function requireEdition(listing: Listing, seen: number): Listing {
  if (listing.edition === seen) return listing;
  throw new Refusal(listing.decisions.at(-1)?.undo ? 'marketplace.decidedMeanwhile' : 'marketplace.changedMeanwhile');
}
