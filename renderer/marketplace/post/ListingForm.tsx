import { Alert, Anchor, Button, Group, Modal, NativeSelect, Stack, Textarea, TextInput } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { type FormEvent, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { LAST_RESORT } from '#core/language/language.ts';
import { CONDITIONS, type Draft, LIMITS, type Listing } from '#core/marketplace/listing.ts';
import { Refusal } from '#core/refusal.ts';
import { useDraft } from '../../controls/autosave.ts';
import { LanguageSelect } from '../../controls/LanguageSelect.tsx';
import { describe, showDone } from '../../controls/notify.tsx';
import { call } from '../../controls/operations.ts';
import { addressOf } from '../../controls/route.ts';
import { WonInput } from '../../controls/WonInput.tsx';
import { LanguageTabs } from '../LanguageTabs.tsx';
import { useWording } from '../wording.ts';
import { usePhotoIntake } from './photo-intake.ts';
import { PhotoField } from './PhotoField.tsx';

/** An edit remembers the edition that it began from, so that it cannot overwrite a later one unseen. */
type Typed = Omit<Draft, 'price'> & { price: number | null; edition: number };

const BLANK: Typed = {
  seller: '',
  authored: LAST_RESORT,
  title: {},
  description: {},
  category: 'other',
  price: null,
  condition: 'used',
  place: '',
  photos: [],
  edition: 0,
};

function Refused({ error }: { error: Error }) {
  const { t } = useWording();
  const first = error instanceof Refusal && error.code === 'marketplace.doublePost' && String(error.params.key);
  return (
    <Alert color="red" p="xs">
      {describe(error)}{' '}
      {first && (
        <Anchor inherit c="inherit" underline="always" href={addressOf('listings', { key: first })}>
          {t('form.openFirst')}
        </Anchor>
      )}
    </Alert>
  );
}

interface Props {
  listing?: Listing;
  onSent?(): void;
  onClose(): void;
}

/** Posts for a seller who walks in, or edits `listing`. */
export function ListingForm({ listing, onSent, onClose }: Props) {
  const { t, categories } = useWording();
  const common = useTranslation().t;
  const start = listing ?? BLANK;
  // Only the fields that were touched are kept, so the others follow what the seller changes meanwhile.
  const [changes, setChanges] = useDraft<Partial<Typed>>(`listing:${listing?.key ?? ''}`, {});
  const typed = { ...start, ...changes };
  const [language, setLanguage] = useState(typed.authored);
  const set = (more: Partial<Typed>) => setChanges((current) => ({ edition: start.edition, ...current, ...more }));
  const intake = usePhotoIntake(typed.photos, (hash) =>
    setChanges((current) => ({
      edition: start.edition,
      ...current,
      photos: [...new Set([...(current.photos ?? start.photos), hash])],
    })),
  );

  const sending = useMutation({
    mutationFn() {
      const content = { ...typed, price: typed.price ?? 0 };
      return listing
        ? call('marketplace.edit', { key: listing.key, edition: typed.edition, content })
        : call('marketplace.post', content);
    },
    onSuccess({ status }) {
      showDone(status === 'pending' ? t('form.sent') : common('saveState.saved'));
      setChanges(null);
      onSent?.();
      onClose();
    },
  });
  const isOvertaken = typed.edition !== start.edition && !sending.isPending;

  function send(event: FormEvent) {
    event.preventDefault();
    if (!sending.isPending && !intake.isPending && !isOvertaken) sending.mutate();
  }

  function discard() {
    setChanges(null);
    onClose();
    if (Object.keys(changes).length > 0) showDone(t('form.discarded'), () => setChanges(changes));
  }

  function keepMine() {
    set({ edition: start.edition });
    sending.reset();
  }

  const inLanguage = (field: 'title' | 'description') => ({
    label: t(`form.${field}`),
    lang: language,
    maxLength: LIMITS[field],
    value: typed[field][language] ?? '',
    onChange: ({ currentTarget }: { currentTarget: { value: string } }) =>
      set({ [field]: { ...typed[field], [language]: currentTarget.value } }),
  });
  const isKnown = categories.some(({ value }) => value === start.category);

  return (
    <Modal
      opened
      size={720}
      title={listing ? `${common('edit')} · ${listing.seller}` : t('form.new')}
      closeButtonProps={{ 'aria-label': common('close') }}
      closeOnClickOutside={false}
      onClose={onClose}
    >
      <Stack component="form" gap="xs" onSubmit={send}>
        {!listing && (
          <Group grow align="start">
            <TextInput
              required
              data-autofocus
              label={t('form.seller')}
              placeholder={t('form.sellerHint')}
              maxLength={LIMITS.seller}
              value={typed.seller}
              onChange={(event) => set({ seller: event.currentTarget.value })}
            />
            <LanguageSelect
              label={t('form.authored')}
              value={typed.authored}
              onChange={(authored) => {
                set({ authored });
                if (!typed.title[language]) setLanguage(authored);
              }}
            />
          </Group>
        )}
        <LanguageTabs value={language} onChange={setLanguage} texts={[typed.title, typed.description]} />
        <TextInput data-autofocus={listing && true} {...inLanguage('title')} />
        <Textarea rows={3} resize="vertical" {...inLanguage('description')} />
        <Group grow align="end" gap="xs">
          <WonInput required label={t('form.price')} value={typed.price} onChange={(price) => set({ price })} />
          <NativeSelect
            label={t('form.category')}
            data={isKnown ? categories : [...categories, start.category]}
            value={typed.category}
            onChange={(event) => set({ category: event.currentTarget.value })}
          />
          <NativeSelect
            label={t('form.condition')}
            data={CONDITIONS.map((value) => ({ value, label: t(`conditions.${value}`) }))}
            value={typed.condition}
            onChange={(event) => set({ condition: event.currentTarget.value as Typed['condition'] })}
          />
          <TextInput
            label={t('form.place')}
            maxLength={LIMITS.place}
            value={typed.place}
            onChange={(event) => set({ place: event.currentTarget.value })}
          />
        </Group>
        <PhotoField photos={typed.photos} intake={intake} onChange={(photos) => set({ photos })} />
        {isOvertaken ? (
          <Alert color="yellow" p="xs">
            {t('form.overtaken')}
            <Button size="xs" variant="default" display="block" mt="xs" onClick={keepMine}>
              {t('form.keepMine')}
            </Button>
          </Alert>
        ) : (
          sending.error && <Refused error={sending.error} />
        )}
        <Group justify="end" gap="xs">
          <Button variant="subtle" color="gray" onClick={discard}>
            {t('form.discard')}
          </Button>
          <Button type="submit" disabled={isOvertaken || intake.isPending} loading={sending.isPending}>
            {listing ? common('save') : t('form.send')}
          </Button>
        </Group>
      </Stack>
    </Modal>
  );
}
