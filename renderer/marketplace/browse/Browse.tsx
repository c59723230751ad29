import { Button, Group, NativeSelect } from '@mantine/core';
import { FileUp, Plus } from 'lucide-react';
import { Suspense, useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { Shelf } from '#core/marketplace/shelves.ts';
import type { SheetSource } from '#core/sheets/sheet.ts';
import { Choice } from '../../controls/Choice.tsx';
import { Page } from '../../controls/Page.tsx';
import { navigate, type Params } from '../../controls/route.ts';
import { SearchField } from '../../controls/SearchField.tsx';
import { useIncomingSheet } from '../../sheets/incoming.ts';
import { ListingForm } from '../post/ListingForm.tsx';
import { useWording } from '../wording.ts';
import { Found, Pages } from './Cards.tsx';
import { ImportListings } from './ImportListings.tsx';
import { ListingDrawer } from './ListingDrawer.tsx';

const ORDERS = ['newest', 'cheapest', 'dearest', 'popular'] as const;

const LATEST: Shelf = { category: '', order: 'newest', closed: false };

const close = () => navigate('listings', {}, { replace: true });

export function Browse({ params: { key, dialog } }: { params: Params }) {
  const { t, categories } = useWording();
  const common = useTranslation().t;
  const [query, setQuery] = useState('');
  const [shelf, setShelf] = useState(LATEST);
  const [posts, setPosts] = useState(0);
  const [importing, setImporting] = useState<{ initial?: SheetSource }>();
  useIncomingSheet((initial) => setImporting({ initial }), !importing && !dialog && !key);
  const isSearching = query.trim() !== '';

  /** Whatever was being looked at, a new post is on the first page of the latest. */
  function showPost() {
    setQuery('');
    setShelf(LATEST);
    setPosts(posts + 1);
  }

  return (
    <Page
      title={t('browse.title')}
      tools={<SearchField value={query} onChange={setQuery} />}
      actions={
        <>
          <Button variant="default" leftSection={<FileUp />} onClick={() => setImporting({})}>
            {common('import')}
          </Button>
          <Button leftSection={<Plus />} onClick={() => navigate('listings', { dialog: 'new' })}>
            {t('form.new')}
          </Button>
        </>
      }
    >
      <Group gap="xs" mb="xs">
        <Choice
          label={common('status')}
          among={['open', 'closed'] as const}
          nameOf={(value) => t(`browse.${value}`)}
          value={shelf.closed ? 'closed' : 'open'}
          onChange={(value) => setShelf({ ...shelf, closed: value === 'closed', order: 'newest' })}
        />
        <NativeSelect
          aria-label={t('queue.filters.category')}
          data={[{ value: '', label: t('allCategories') }, ...categories]}
          value={shelf.category}
          onChange={(event) => setShelf({ ...shelf, category: event.currentTarget.value })}
        />
        <NativeSelect
          aria-label={t('queue.filters.order')}
          disabled={shelf.closed || isSearching}
          data={ORDERS.map((value) => ({ value, label: t(`browse.order.${value}`) }))}
          value={shelf.order}
          onChange={(event) => setShelf({ ...shelf, order: event.currentTarget.value as Shelf['order'] })}
        />
      </Group>
      {isSearching ? (
        <Found query={query} shelf={shelf} />
      ) : (
        <Pages key={JSON.stringify([shelf, posts])} shelf={shelf} />
      )}
      <Suspense>
        {key && <ListingDrawer key={key} id={key} onClose={close} />}
        {dialog === 'new' && <ListingForm onSent={showPost} onClose={close} />}
      </Suspense>
      {importing && <ImportListings {...importing} onClose={() => setImporting(undefined)} />}
    </Page>
  );
}
