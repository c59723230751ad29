import { Badge, Group, Text } from '@mantine/core';
import { useIntersection } from '@mantine/hooks';
import { Eye, Heart, SearchX } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { Order } from '#core/guides/orders.ts';
import { Loading } from '../../controls/Boundary.tsx';
import { EmptyState } from '../../controls/EmptyState.tsx';
import { FellBack } from '../../controls/FellBack.tsx';
import { useFormats } from '../../controls/language.ts';
import { type Output, useLiveAnswer } from '../../controls/operations.ts';
import { addressOf, navigate } from '../../controls/route.ts';
import { Highlight } from '../../search/Highlight.tsx';
import { useMissReport } from '../../search/miss-report.ts';
import { Retyped, SimilarDivider } from '../../search/Tiers.tsx';
import { useCategoryName, useLanguageName } from '../names.ts';
import classes from './library.module.css';

interface Listing {
  shelf: { language: string; category: string | null; tag: string | null };
  /** The slug of the guide that is open. */
  current?: string;
}

interface CardProps {
  card: Output<'guides.titles'>[number];
  current?: string;
  title: ReactNode;
  text: ReactNode;
  children?: ReactNode;
}

function Card({ card, current, title, text, children }: CardProps) {
  const { t } = useTranslation('guides');
  const categoryName = useCategoryName();
  const { slug, locale, category, outdated } = card;
  return (
    <a
      className={`${classes.card} mantine-focus-auto`}
      href={addressOf('guides', { slug })}
      aria-current={slug === current}
      onClick={(event) => {
        event.preventDefault();
        navigate('guides', { slug });
      }}
    >
      <Text fw={700} lang={locale} lineClamp={2}>
        {title || slug}
      </Text>
      <Text size="sm" c="dimmed" lang={locale} lineClamp={2}>
        {text}
      </Text>
      <Group gap="xs" fz="xs" c="dimmed">
        {category && categoryName(category)}
        {children}
        <FellBack {...card} />
        {outdated && <Badge color="yellow">{t('states.outdated')}</Badge>}
      </Group>
    </a>
  );
}

/** One page of cards, which brings the next when its end comes into view. */
export function Cards({ shelf, order, current, offset = 0 }: Listing & { order: Order; offset?: number }) {
  const { t } = useTranslation(['guides', 'common']);
  const { number } = useFormats();
  const { data } = useLiveAnswer('guides.page', { ...shelf, order, offset }, { gcTime: 0 });
  const { ref, entry } = useIntersection();
  const [reachedEnd, setReachedEnd] = useState(false);
  if (entry?.isIntersecting && !reachedEnd) setReachedEnd(true);
  if (!data) return <Loading />;
  if (data.total === 0) return <EmptyState icon={SearchX} title={t('common:nothingFound')} />;

  const next = offset + data.cards.length;
  return (
    <>
      {data.cards.map((card) => (
        <Card key={card.slug} card={card} current={current} title={card.title} text={card.excerpt}>
          {card.views > 0 && (
            <span className={classes.count}>
              <Eye role="img" aria-label={t('library.views')} />
              {number(card.views)}
            </span>
          )}
          {card.likes > 0 && (
            <span className={classes.count}>
              <Heart role="img" aria-label={t('library.like')} />
              {number(card.likes)}
            </span>
          )}
        </Card>
      ))}
      {next < data.total &&
        (reachedEnd ? (
          <Cards {...{ shelf, order, current }} offset={next} />
        ) : (
          <div ref={ref} style={{ height: 40 }} />
        ))}
    </>
  );
}

export function Found({ shelf, query, composing, current }: Listing & { query: string; composing: boolean }) {
  const { t } = useTranslation(['guides', 'common']);
  const languageName = useLanguageName();
  const { data, isPlaceholderData } = useLiveAnswer('guides.search', { ...shelf, query });
  // Half a syllable often matches nothing. What was found stays until the syllable is whole.
  const [found, setFound] = useState(data);
  const isHalfway = composing && data?.matches.length === 0 && found !== undefined;
  if (data !== found && !isHalfway) setFound(data);
  const isSettled = !composing && !isPlaceholderData && !shelf.category && !shelf.tag;
  useMissReport(query, shelf.language, isSettled && data?.matches.length === 0);
  if (!found) return <Loading />;

  const { matches, similar, retyped } = found;
  if (matches.length + similar.length === 0) {
    return <EmptyState icon={SearchX} title={t('common:nothingFound')} hint={t('library.nothingHint')} />;
  }
  const cardOf = ({ card, language, title, snippet, excerpt }: (typeof matches)[number]) => (
    <Card
      key={card.slug}
      card={card}
      current={current}
      title={language === card.locale && card.title ? <Highlight parts={title} /> : card.title}
      text={language === card.locale ? <Highlight parts={snippet} /> : excerpt}
    >
      {language !== card.locale && (
        <Text size="xs" w="100%" truncate style={{ order: 1 }}>
          {t('library.foundIn', { language: languageName(language) })}{' '}
          <span lang={language}>
            <Highlight parts={title.length > 1 ? title : snippet} />
          </span>
        </Text>
      )}
    </Card>
  );
  return (
    <>
      <Retyped query={retyped} />
      {matches.map(cardOf)}
      {similar.length > 0 && <SimilarDivider hasMatches={matches.length > 0} />}
      {similar.map(cardOf)}
    </>
  );
}
