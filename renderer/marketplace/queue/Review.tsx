import { Alert, Badge, Button, Group, Loader } from '@mantine/core';
import { useWindowEvent } from '@mantine/hooks';
import { useQuery } from '@tanstack/react-query';
import { CircleCheckBig } from 'lucide-react';
import { useEffect, useRef, useState } from 'react';
import type { Reason, Verdict } from '#core/marketplace/listing.ts';
import type { QueueFilter } from '#core/marketplace/queue.ts';
import { EmptyState } from '../../controls/EmptyState.tsx';
import { call, queries, queryFor, useAnswer } from '../../controls/operations.ts';
import { RecordState } from '../../sync/RecordState.tsx';
import { Evidence } from '../Evidence.tsx';
import { ListingText } from '../ListingText.tsx';
import { photoQuery } from '../Photo.tsx';
import { lastResortOf, OFFERED, suggestedBy, suspend } from '../reasons.ts';
import { useWording } from '../wording.ts';
import { type Item, type Outcome, useDeciding } from './deciding.ts';
import { DecisionBar } from './DecisionBar.tsx';
import { LastDecision, Overtaken, Results } from './Outcomes.tsx';
import { QueueList } from './QueueList.tsx';
import classes from '../marketplace.module.css';

const CLAIM_EVERY_MS = 4000;
const AHEAD = 3;

const toggled = <Value,>(all: Value[], one: Value) =>
  all.includes(one) ? all.filter((each) => each !== one) : [...all, one];

export function Review({ filter }: { filter: QueueFilter }) {
  const { t } = useWording();
  const queue = useAnswer('marketplace.queue', filter);
  const [claimed, setClaimed] = useState<ReadonlyMap<string, string>>(new Map());
  const { items, current, place, last, show, pass, decide, undo } = useDeciding(queue.items, claimed);
  const key = current?.listing.key ?? '';
  const [selected, setSelected] = useState<Item[]>([]);
  const [bulk, setBulk] = useState<Outcome>();
  const [said, say] = useState<{ key: string; reasons?: Reason[]; note?: string }>();
  const noteField = useRef<HTMLInputElement>(null);

  const more = useQuery({ ...queryFor('marketplace.inspect', { key }), enabled: Boolean(current), gcTime: 5000 }).data;
  const isOutdated = current && more && more.listing.edition > current.listing.edition;
  const flags = (more?.listing.edition === current?.listing.edition ? more : current)?.flags ?? [];
  // What a reviewer picks holds for this listing, or for the selection.
  const about = selected.length > 0 ? '' : key;
  const own = said?.key === about ? said : undefined;
  const reasons = own?.reasons ?? (selected.length > 0 ? [] : suggestedBy(flags));
  const note = own?.note ?? '';

  useQuery({
    queryKey: ['listing claim', key],
    async queryFn() {
      const claims = await call('marketplace.claim', { key, nearby: items.map(({ listing }) => listing.key) });
      if (claims.length + claimed.size > 0) setClaimed(new Map(claims));
      return null;
    },
    enabled: Boolean(current),
    refetchInterval: CLAIM_EVERY_MS,
    gcTime: 0,
  });

  const ahead = items
    .slice(place + 1, place + 1 + AHEAD)
    .flatMap(({ listing }) => listing.photos)
    .join();
  useEffect(() => {
    for (const hash of ahead.split(',').filter(Boolean)) void queries.prefetchQuery(photoQuery(hash));
  }, [ahead]);

  const select = (item: Item) =>
    setSelected((all) => toggled(all, all.find(({ listing }) => listing.key === item.listing.key) ?? item));
  const toggleReason = (reason: Reason) => say({ key: about, note, reasons: toggled(reasons, reason) });
  const move = (by: number) => show(items[Math.max(0, place + by)] ?? current);

  async function give(verdict: Verdict) {
    const chosen = selected.length > 0 ? selected : current ? [current] : [];
    if (chosen.length === 0) return;
    setSelected([]);
    say(undefined);
    const outcome = await decide(
      chosen,
      verdict,
      reasons.length > 0 || note.trim() ? reasons : [lastResortOf(verdict)],
      note,
    );
    if (chosen.length > 1 || outcome?.results[0]?.failure) setBulk(outcome);
  }

  async function suspendSeller() {
    if (!current) return;
    const { seller } = current.listing;
    await suspend(seller, note);
    pass([current, ...items].filter(({ listing }) => listing.seller === seller));
  }

  // By the key's place, so that they work under a Korean or Russian layout too.
  const keys: Record<string, () => unknown> = {
    KeyA: () => give('approved'),
    KeyC: () => give('changes'),
    KeyR: () => give('rejected'),
    KeyU: undo,
    KeyX: () => current && select(current),
    KeyN: () => noteField.current?.focus(),
    KeyJ: () => move(1),
    KeyK: () => move(-1),
    ArrowDown: () => move(1),
    ArrowUp: () => move(-1),
    Escape: () => setSelected([]),
    ShiftKeyX: () => setSelected(items),
    ShiftKeyS: suspendSeller,
    ...Object.fromEntries(OFFERED.map((reason, at) => [`Digit${(at + 1) % 10}`, () => toggleReason(reason)])),
  };
  useWindowEvent('keydown', (event) => {
    const action = keys[(event.shiftKey ? 'Shift' : '') + event.code];
    // A filter keeps the focus after it is chosen, and needs only the arrows.
    const fields = `input:not([type=checkbox]), textarea${event.code.startsWith('Arrow') ? ', select' : ''}`;
    const isTyping = (event.target as Element).closest(fields);
    if (
      !action ||
      isTyping ||
      event.ctrlKey ||
      event.metaKey ||
      event.altKey ||
      document.querySelector('[role=dialog]')
    )
      return;
    event.preventDefault();
    // A key that is held down must not approve the whole queue.
    if (!event.repeat || /Arrow|Key[JK]/.test(event.code)) action();
  });

  return (
    <>
      <Overtaken entries={queue.overtaken} />
      {bulk && <Results outcome={bulk} onClose={() => setBulk(undefined)} />}
      {current ? (
        <div className={classes.review}>
          <QueueList
            items={items}
            current={key}
            selected={selected}
            claimed={claimed}
            onShow={show}
            onSelect={select}
          />
          <div className={classes.panes}>
            <article key={key} className={classes.listing} data-listing={key} tabIndex={0}>
              {isOutdated && (
                <Alert color="orange" mb="sm" title={t('errors.changedMeanwhile')}>
                  <Button size="xs" variant="default" onClick={() => show(items[place])}>
                    {t('queue.showLatest')}
                  </Button>
                </Alert>
              )}
              <Group gap={6} mb="xs" mih={20}>
                {current.listing.reviewed && <Badge>{t('queue.show.edited')}</Badge>}
                {current.listing.status === 'approved' && <Badge color="green">{t('queue.live')}</Badge>}
                {claimed.has(key) && (
                  <Badge color="orange">
                    {t('queue.claimed', { name: claimed.get(key) || t('dashboard.reviewer') })}
                  </Badge>
                )}
                <RecordState kind="listing" id={key} />
              </Group>
              <ListingText listing={current.listing} />
            </article>
            <section className={classes.evidence} aria-label={t('flagsTitle')}>
              <Evidence listing={current.listing} flags={flags} more={more} />
              <Button
                variant="subtle"
                color="red"
                size="compact-sm"
                mt="sm"
                aria-keyshortcuts="Shift+S"
                onClick={suspendSeller}
              >
                {t('suspend')}
              </Button>
            </section>
          </div>
          <DecisionBar
            reasons={reasons}
            note={note}
            noteField={noteField}
            selected={selected.length}
            onReason={toggleReason}
            onNote={(typed) => say({ key: about, reasons, note: typed })}
            onVerdict={give}
          >
            <LastDecision outcome={last} onUndo={undo} />
          </DecisionBar>
        </div>
      ) : queue.unscreened > 0 ? (
        <Loader m="auto" aria-label={t('queue.screening')} role="status" />
      ) : (
        <EmptyState
          icon={CircleCheckBig}
          title={t(queue.size > queue.items.length ? 'queue.noneMatch' : 'queue.clear')}
          hint={t('queue.clearHint')}
        >
          {last && <LastDecision outcome={last} onUndo={undo} />}
        </EmptyState>
      )}
    </>
  );
}
