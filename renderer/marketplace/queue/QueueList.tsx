import { Eye } from 'lucide-react';
import { memo } from 'react';
import { colourOfWeight } from '../badges.tsx';
import { useWording } from '../wording.ts';
import type { Item } from './deciding.ts';
import classes from '../marketplace.module.css';

interface Handlers {
  onShow(item: Item): void;
  onSelect(item: Item): void;
}

interface RowProps extends Handlers {
  item: Item;
  isCurrent: boolean;
  isSelected: boolean;
  claimant?: string;
}

const reveal = (row: HTMLElement | null) => void requestAnimationFrame(() => row?.scrollIntoView({ block: 'nearest' }));
const signatureOf = ({ item, isCurrent, isSelected, claimant }: RowProps) =>
  JSON.stringify([item.listing.edition, item.flags, isCurrent, isSelected, claimant]);

/** A decision redraws two rows, not sixty. */
const Row = memo(
  function Row({ item, isCurrent, isSelected, claimant, onShow, onSelect }: RowProps) {
    const { t, title, price, rule, since } = useWording();
    const { listing, flags } = item;
    const { value, locale } = title(listing);
    return (
      <li ref={isCurrent ? reveal : undefined} aria-current={isCurrent || undefined}>
        <input type="checkbox" tabIndex={-1} aria-label={value} checked={isSelected} onChange={() => onSelect(item)} />
        <button type="button" tabIndex={isCurrent ? 0 : -1} onClick={() => onShow(item)}>
          <strong lang={locale} data-truncate>
            {value}
          </strong>
          <small data-truncate className="figures">
            {claimant !== undefined && <Eye role="img" aria-label={t('queue.claimed', { name: claimant })} />}{' '}
            {claimant} {price(listing.price)} · {since(listing.queuedAt ?? 0)}
          </small>
          {flags[0] && (
            <small data-truncate>
              <i style={{ background: `var(--mantine-color-${colourOfWeight(flags[0].weight)}-6)` }} />
              {flags.map(rule).join(', ')}
            </small>
          )}
        </button>
      </li>
    );
  },
  (before, after) => signatureOf(before) === signatureOf(after),
);

interface Props extends Handlers {
  items: Item[];
  current: string;
  selected: Item[];
  claimed: ReadonlyMap<string, string>;
}

export function QueueList({ items, current, selected, claimed, ...handlers }: Props) {
  const { t } = useWording();
  const chosen = new Set(selected.map(({ listing }) => listing.key));
  return (
    <ul className={classes.list} aria-label={t('queue.title')}>
      {items.map((item) => {
        const { key } = item.listing;
        return (
          <Row
            key={key}
            item={item}
            isCurrent={key === current}
            isSelected={chosen.has(key)}
            claimant={claimed.get(key)}
            {...handlers}
          />
        );
      })}
    </ul>
  );
}
