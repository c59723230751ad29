import { Button, Select } from '@mantine/core';
import { BookOpen, Plus } from 'lucide-react';
import { type KeyboardEvent, useEffect, useRef, useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { Order } from '#core/guides/orders.ts';
import { Boundary } from '../../controls/Boundary.tsx';
import { EmptyState } from '../../controls/EmptyState.tsx';
import { useLanguage } from '../../controls/language.ts';
import { useAnswer } from '../../controls/operations.ts';
import { Page } from '../../controls/Page.tsx';
import { navigate, type Params } from '../../controls/route.ts';
import { SearchField } from '../../controls/SearchField.tsx';
import { useMay } from '../../controls/session.ts';
import { useCategoryName } from '../names.ts';
import { Cards, Found } from './Cards.tsx';
import { Reader } from './Reader.tsx';
import classes from './library.module.css';

const ORDERS: Order[] = ['popular', 'recent', 'title'];

export function Library({ params: { slug } }: { params: Params }) {
  const { t } = useTranslation('guides');
  const categoryName = useCategoryName();
  const { code: language } = useLanguage();
  const { total, categories, tags } = useAnswer('guides.shelves');
  const [query, setQuery] = useState('');
  const [composing, setComposing] = useState(false);
  const [category, setCategory] = useState<string | null>(null);
  const [tag, setTag] = useState<string | null>(null);
  const [order, setOrder] = useState<Order>('popular');
  const shelf = { language, category, tag };
  const list = useRef<HTMLElement>(null);
  useEffect(() => void list.current?.scrollTo(0, 0), [query, category, tag, order]);

  /** Down from the search field, and up and down the cards. Enter in the field opens the first. */
  function onKeyDown(event: KeyboardEvent) {
    const cards = [...(list.current?.querySelectorAll('a') ?? [])];
    const at = cards.findIndex((card) => card === event.target);
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.key === 'Enter' && at < 0) cards[0]?.click();
    if (!step) return;
    event.preventDefault();
    cards[at + step]?.focus();
  }

  const newGuide = useMay()('edit') && (
    <Button variant="default" leftSection={<Plus />} onClick={() => navigate('guide-work', { dialog: 'new' })}>
      {t('new.title')}
    </Button>
  );
  if (total === 0) {
    return (
      <Page title={t('library.title')} fill>
        <EmptyState icon={BookOpen} title={t('library.empty')} hint={t('library.emptyHint')}>
          {newGuide}
        </EmptyState>
      </Page>
    );
  }

  const search = (
    <SearchField
      autoFocus
      w={300}
      value={query}
      placeholder={t('library.search')}
      onChange={setQuery}
      onKeyDown={onKeyDown}
      onCompositionStart={() => setComposing(true)}
      onCompositionEnd={() => setComposing(false)}
    />
  );
  const filters = (
    <>
      <Select
        w={170}
        clearable
        aria-label={t('details.category')}
        placeholder={t('details.category')}
        data={categories.map(({ name }) => ({ value: name, label: categoryName(name) }))}
        value={category}
        onChange={setCategory}
      />
      <Select
        w={150}
        clearable
        searchable
        aria-label={t('details.tags')}
        placeholder={t('details.tags')}
        data={tags.map(({ name }) => name)}
        value={tag}
        onChange={setTag}
      />
      <Select
        w={170}
        aria-label={t('library.order')}
        data={ORDERS.map((value) => ({ value, label: t(`library.orders.${value}`) }))}
        value={order}
        onChange={(chosen) => chosen && setOrder(chosen)}
      />
    </>
  );

  return (
    <Page title={t('library.title')} tools={search} actions={filters} fill>
      <div className={classes.panes}>
        <nav ref={list} className={classes.list} aria-label={t('library.title')} onKeyDown={onKeyDown}>
          {query.trim() ? (
            <Found shelf={shelf} query={query} composing={composing} current={slug} />
          ) : (
            <Cards key={`${category} ${tag} ${order}`} shelf={shelf} order={order} current={slug} />
          )}
        </nav>
        <div className={classes.reader}>
          <Boundary resetOn={slug}>
            {slug ? (
              <Reader key={language} slug={slug} onTag={setTag} />
            ) : (
              <EmptyState icon={BookOpen} title={t('library.choose')} hint={t('library.chooseHint')}>
                {newGuide}
              </EmptyState>
            )}
          </Boundary>
        </div>
      </div>
    </Page>
  );
}
