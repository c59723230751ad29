import { Alert, Button, Group, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { CloudOff, Eye, SearchX, Store } from 'lucide-react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { Source } from '#core/marketplace/browsing.ts';
import { type Card, MOST_FOUND, PAGE, type Place, type Shelf } from '#core/marketplace/shelves.ts';
import { EmptyState } from '../../controls/EmptyState.tsx';
import { queryFor, useLiveAnswer } from '../../controls/operations.ts';
import { addressOf } from '../../controls/route.ts';
import { Retyped, SimilarDivider } from '../../search/Tiers.tsx';
import { StatusBadge } from '../badges.tsx';
import { Photo } from '../Photo.tsx';
import { useWording } from '../wording.ts';
import classes from '../marketplace.module.css';

const REFRESH_MS = 10_000;

function Grid({ cards }: { cards: Card[] }) {
  const { t, title, price, since } = useWording();
  return (
    <div className={classes.grid}>
      {cards.map((card) => (
        <a key={card.key} href={addressOf('listings', { key: card.key })}>
          <Photo hash={card.photo} />
          <Text size="sm" lineClamp={2} lang={title(card).locale} mt={6} style={{ overflowWrap: 'anywhere' }}>
            {title(card).value}
          </Text>
          <Text fw={700} className="figures">
            {price(card.price)}
          </Text>
          {card.status !== 'approved' && (
            <span className={classes.onPhoto}>
              <StatusBadge status={card.status} />
            </span>
          )}
          <Text size="xs" c="dimmed" truncate>
            {card.views > 0 && (
              <>
                <Eye role="img" aria-label={t('browse.views')} /> {card.views} ·{' '}
              </>
            )}
            {[since(card.postedAt), card.place].filter(Boolean).join(' · ')}
          </Text>
        </a>
      ))}
    </div>
  );
}

/** Where the page came from, and when. */
function Freshness({ source, asOf }: { source: Source; asOf: number }) {
  const { t } = useTranslation('marketplace');
  const time = new Date(asOf).toLocaleTimeString('en-GB', { timeZone: 'Asia/Seoul' });
  if (source === 'offline') {
    return (
      <Alert color="orange" icon={<CloudOff />} p="xs" mb="xs" role="status">
        {t('browse.source.offline')}
      </Alert>
    );
  }
  return (
    <Text size="xs" c="dimmed" mb="xs">
      {t(`browse.source.${source}`, { time })}
    </Text>
  );
}

/** What the desk holds is shown at once, and the server's page takes its place when it comes. */
export function Pages({ shelf }: { shelf: Shelf }) {
  const { t } = useTranslation(['marketplace', 'common']);
  const [trail, setTrail] = useState<Place[]>([]);
  const wanted = { ...shelf, after: trail.at(-1) };
  const whole = useQuery({
    ...queryFor('marketplace.browse', wanted),
    refetchInterval: REFRESH_MS,
    staleTime: 0,
    throwOnError: true,
  });
  const held = useLiveAnswer('marketplace.browse', { ...wanted, held: true }, { enabled: !whole.data });
  const page = whole.data ?? held.data;
  if (!page) return <div aria-busy />;
  const { cards, next } = page;

  return (
    <div aria-busy={!whole.data}>
      <Freshness {...page} />
      {cards.length > 0 ? (
        <Grid cards={cards} />
      ) : (
        <EmptyState icon={Store} title={t('browse.empty')} hint={t('browse.emptyHint')} />
      )}
      {(next || trail.length > 0) && (
        <Group justify="center" mt="lg" gap="xs">
          <Button variant="default" disabled={trail.length === 0} onClick={() => setTrail(trail.slice(0, -1))}>
            {t('common:previous')}
          </Button>
          <Button
            variant="default"
            disabled={!next}
            onClick={({ currentTarget }) => {
              // The desk's own page ends somewhere else than the server's.
              if (next && whole.data) setTrail([...trail, next]);
              currentTarget.closest('[aria-busy]')?.parentElement?.scrollTo(0, 0);
            }}
          >
            {t('common:next')}
          </Button>
        </Group>
      )}
    </div>
  );
}

export function Found({ query, shelf: { category, closed } }: { query: string; shelf: Shelf }) {
  const { t, i18n } = useTranslation(['common', 'marketplace']);
  const [grown, setGrown] = useState({ query, limit: PAGE });
  const limit = grown.query === query ? grown.limit : PAGE;
  const asked = { query, language: i18n.language, limit, category, closed };
  const found = useLiveAnswer('marketplace.search', asked).data;
  if (!found) return <div aria-busy />;
  const { matches, similar, retyped } = found;
  return (
    <>
      <Freshness {...found} />
      <Retyped query={retyped} />
      <Grid cards={matches} />
      {similar.length > 0 && <SimilarDivider hasMatches={matches.length > 0} />}
      <Grid cards={similar} />
      {matches.length === MOST_FOUND && (
        <Text size="sm" c="dimmed" ta="center" mt="lg">
          {t('marketplace:browse.bestOnly', { most: MOST_FOUND })}
        </Text>
      )}
      {matches.length === limit && limit < MOST_FOUND && (
        <Button
          variant="default"
          display="block"
          mx="auto"
          mt="lg"
          onClick={() => setGrown({ query, limit: 4 * limit })}
        >
          {t('more')}
        </Button>
      )}
      {matches.length + similar.length === 0 && <EmptyState icon={SearchX} title={t('nothingFound')} />}
    </>
  );
}
