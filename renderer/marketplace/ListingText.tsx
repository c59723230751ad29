import { Group, Stack, Text, Title } from '@mantine/core';
import { type Content, type Listing, textOf } from '#core/marketplace/listing.ts';
import { FellBack } from '../controls/FellBack.tsx';
import { languageOf } from '../controls/language.ts';
import { compareWords } from '../controls/word-diff.ts';
import { Photos } from './Photo.tsx';
import { useWording } from './wording.ts';
import classes from './marketplace.module.css';

/** Past this many changed words a text was rewritten, and is shown whole. */
const MOST_CHANGES = 60;

/** A text, with what was taken out and put in since `was`. */
function Changed({ was, now, whole }: { was: string; now: string; whole?: boolean }) {
  if (was === now) return now;
  const parts = whole ? undefined : compareWords(was, now, { maxEditLength: MOST_CHANGES });
  if (!parts) {
    return (
      <>
        <del>{was}</del> <ins>{now}</ins>
      </>
    );
  }
  return parts.map(({ text, added, removed }, at) => {
    const Part = added ? 'ins' : removed ? 'del' : 'span';
    return <Part key={at}>{text}</Part>;
  });
}

/** All that a seller wrote, in every language, since buyers can read any of them. An edit shows as a diff. */
export function ListingText({ listing }: { listing: Listing }) {
  const { t, language, price, category } = useWording();
  const was = listing.reviewed ?? listing;
  const first = textOf(listing, language);
  const written = [listing, was].flatMap(({ title, description }) => Object.keys({ ...title, ...description }));
  const others = [...new Set(written)].filter((code) => code !== first.locale);
  const text = (field: 'title' | 'description', code: string) => (
    <Changed was={was[field][code] ?? ''} now={listing[field][code] ?? ''} />
  );
  const fact = (say: (content: Content) => string) => <Changed whole was={say(was)} now={say(listing)} />;

  return (
    <Stack gap="sm" className={classes.text}>
      <Title order={2} lang={first.locale}>
        {text('title', first.locale)}
      </Title>
      <Group gap="4px 14px" align="baseline">
        <Text fw={700} size="lg" className="figures">
          {fact((content) => price(content.price))}
        </Text>
        <Text size="sm" c="dimmed">
          {fact((content) => category(content.category))} · {fact(({ condition }) => t(`conditions.${condition}`))}
          {(listing.place || was.place) && <> · {fact(({ place }) => place)}</>}
        </Text>
        <FellBack {...first} />
      </Group>
      {listing.photos.length > 0 ? (
        <Photos hashes={listing.photos} added={listing.photos.filter((hash) => !was.photos.includes(hash))} />
      ) : (
        <Text size="sm" c="dimmed">
          {t('noPhotos')}
        </Text>
      )}
      <Text lang={first.locale}>{text('description', first.locale)}</Text>
      {others.map((code) => (
        <div key={code} lang={code} className={classes.translation}>
          <Text size="xs" c="dimmed">
            {languageOf(code).code === code ? languageOf(code).name : code}
          </Text>
          <Text fw={600}>{text('title', code)}</Text>
          <Text size="sm">{text('description', code)}</Text>
        </div>
      ))}
    </Stack>
  );
}
