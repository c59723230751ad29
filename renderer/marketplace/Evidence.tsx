import { Anchor, Badge, Group, Stack, Text, Title } from '@mantine/core';
import type { Listing } from '#core/marketplace/listing.ts';
import type { Flag } from '#core/marketplace/rule.ts';
import type { Output } from '../controls/operations.ts';
import { addressOf } from '../controls/route.ts';
import { colourOfWeight, StatusBadge } from './badges.tsx';
import { Photo } from './Photo.tsx';
import { useWording } from './wording.ts';
import classes from './marketplace.module.css';

type Inspection = Output<'marketplace.inspect'>;

export function FlagReason({ flag }: { flag: Flag }) {
  const { t } = useWording();
  if (flag.type === 'words') return t('why.words', { words: flag.found.join(', ') });
  if (flag.type === 'price') return t('why.price', { low: flag.low, high: flag.high });
  if (flag.type === 'duplicate') return t('why.duplicate', { percent: flag.percent, seller: flag.seller });
  return flag.type === 'photo' ? t('why.photo', { seller: flag.seller }) : null;
}

export function ListingLink({ listing }: { listing: Listing }) {
  const { value, locale } = useWording().title(listing);
  return (
    <Group gap="xs" wrap="nowrap" justify="space-between">
      <Anchor size="sm" truncate lang={locale} href={addressOf('listings', { key: listing.key })}>
        {value}
      </Anchor>
      <StatusBadge status={listing.status} />
    </Group>
  );
}

/** Why a listing was flagged, and what its seller has done before. The flags need not wait for the rest. */
export function Evidence({ listing, flags, more }: { listing: Listing; flags: Flag[]; more?: Inspection }) {
  const { t, rule, price } = useWording();
  return (
    <Stack gap="xs" className={classes.text}>
      <Title order={3} size="sm">
        {t('flagsTitle')}
      </Title>
      {flags.length === 0 && (
        <Text size="sm" c="dimmed">
          {t('noFlags')}
        </Text>
      )}
      {flags.map((flag) => {
        const other = 'of' in flag && more?.repeated.find(({ key }) => key === flag.of);
        return (
          <div
            key={flag.code}
            className={classes.flag}
            style={{ borderColor: `var(--mantine-color-${colourOfWeight(flag.weight)}-6)` }}
          >
            <Text size="sm" fw={600}>
              {rule(flag)}
            </Text>
            <Text size="sm">
              <FlagReason flag={flag} />
            </Text>
            {flag.type === 'reported' &&
              listing.reports.map(({ reporter, reason, note }) => (
                <Text key={reporter} size="sm">
                  {reporter}: {reason === 'gone' ? t('alreadyGone') : t(`reasons.${reason}`)}. {note}
                </Text>
              ))}
            {other && (
              <div className={classes.other}>
                <Photo hash={other.photos[0]} />
                <div>
                  <ListingLink listing={other} />
                  <Text size="xs" c="dimmed" className="figures">
                    {price(other.price)}
                  </Text>
                </div>
              </div>
            )}
          </div>
        );
      })}

      <Title order={3} size="sm" mt="sm">
        {t('form.seller')}: {listing.seller}
      </Title>
      {more && (
        <>
          <Group gap={4}>
            {more.history.isSuspended && <Badge color="red">{t('reasons.suspended')}</Badge>}
            {more.history.counts.map(([status, count]) => (
              <StatusBadge key={status} status={status} count={count} />
            ))}
          </Group>
          {more.history.latest.length === 0 && (
            <Text size="sm" c="dimmed">
              {t('firstListing')}
            </Text>
          )}
          {more.history.latest.map((other) => (
            <ListingLink key={other.key} listing={other} />
          ))}
        </>
      )}
    </Stack>
  );
}
