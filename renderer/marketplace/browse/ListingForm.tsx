import {
  Alert,
  Button,
  CloseButton,
  FileButton,
  Group,
  Modal,
  NativeSelect,
  Stack,
  Textarea,
  TextInput,
} from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { ImagePlus } from 'lucide-react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { LAST_RESORT } from '#core/language/language.ts';
import { CONDITIONS, type Draft, LIMITS, type Listing } from '#core/marketplace/listing.ts';
import { useDraft } from '../../controls/autosave.ts';
import { readFile } from '../../controls/files.ts';
import { LanguageSelect } from '../../controls/LanguageSelect.tsx';
import { describe, showDone, showFailure } from '../../controls/notify.tsx';
import { call } from '../../controls/operations.ts';
import { WonInput } from '../../controls/WonInput.tsx';
import { Photo } from '../Photo.tsx';
import { useWording } from '../wording.ts';
import classes from '../marketplace.module.css';

/** An edit remembers the edition that it began from, so that it cannot overwrite a later one. */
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

/** Posts for a seller who walks in, or edits `listing`. */
export function ListingForm({ listing, onClose }: { listing?: Listing; onClose(): void }) {
  const { t, categories } = useWording();
  const common = useTranslation().t;
  const [typed, setTyped] = useDraft<Typed>(`listing:${listing?.key ?? ''}`, listing ?? BLANK);
  const [language, setLanguage] = useState(typed.authored);
  const set = (changes: Partial<Typed>) => setTyped((current) => ({ ...current, ...changes }));
  const finish = () => {
    setTyped(null);
    onClose();
  };

  const adding = useMutation({
    async mutationFn(files: File[]) {
      for (const file of files.slice(0, LIMITS.photos - typed.photos.length)) {
        const hash = await call('marketplace.addPhoto', await readFile(file));
        setTyped((current) => ({ ...current, photos: [...new Set([...current.photos, hash])] }));
      }
    },
    onError: showFailure,
  });
  const sending = useMutation({
    mutationFn() {
      const content = { ...typed, price: typed.price ?? 0 };
      return listing
        ? call('marketplace.edit', { key: listing.key, edition: typed.edition, content })
        : call('marketplace.post', content);
    },
    onSuccess({ status }) {
      showDone(status === 'pending' ? t('form.sent') : common('saveState.saved'));
      finish();
    },
  });
  const inLanguage = (field: 'title' | 'description') => ({
    label: t(`form.${field}`),
    lang: language,
    maxLength: LIMITS[field],
    value: typed[field][language] ?? '',
    onChange: ({ currentTarget }: { currentTarget: { value: string } }) =>
      set({ [field]: { ...typed[field], [language]: currentTarget.value } }),
  });
  const isKnown = categories.some(({ value }) => value === typed.category);

  return (
    <Modal
      opened
      size="lg"
      title={listing ? listing.key : t('form.new')}
      closeButtonProps={{ 'aria-label': common('close') }}
      onClose={onClose}
    >
      <form
        onSubmit={(event) => {
          event.preventDefault();
          if (!sending.isPending && !adding.isPending) sending.mutate();
        }}
        onDragOver={(event) => event.preventDefault()}
        onDrop={(event) => {
          event.preventDefault();
          adding.mutate([...event.dataTransfer.files]);
        }}
      >
        <Stack gap="xs">
          <Group grow align="start">
            <TextInput
              required
              data-autofocus
              label={t('form.seller')}
              placeholder={t('form.sellerHint')}
              maxLength={LIMITS.seller}
              disabled={Boolean(listing)}
              value={typed.seller}
              onChange={(event) => set({ seller: event.currentTarget.value })}
            />
            <LanguageSelect
              label={t('form.authored')}
              disabled={Boolean(listing)}
              value={typed.authored}
              onChange={(authored) => {
                set({ authored });
                if (!typed.title[language]) setLanguage(authored);
              }}
            />
          </Group>
          <Group align="end" wrap="nowrap">
            <TextInput flex={1} {...inLanguage('title')} />
            <LanguageSelect w={170} label={t('form.textLanguage')} value={language} onChange={setLanguage} />
          </Group>
          <Textarea rows={3} resize="vertical" {...inLanguage('description')} />
          <Group grow>
            <NativeSelect
              label={t('form.category')}
              data={isKnown ? categories : [...categories, typed.category]}
              value={typed.category}
              onChange={(event) => set({ category: event.currentTarget.value })}
            />
            <NativeSelect
              label={t('form.condition')}
              data={CONDITIONS.map((value) => ({ value, label: t(`conditions.${value}`) }))}
              value={typed.condition}
              onChange={(event) => set({ condition: event.currentTarget.value as Typed['condition'] })}
            />
          </Group>
          <Group grow>
            <WonInput required label={t('form.price')} value={typed.price} onChange={(price) => set({ price })} />
            <TextInput
              label={t('form.place')}
              maxLength={LIMITS.place}
              value={typed.place}
              onChange={(event) => set({ place: event.currentTarget.value })}
            />
          </Group>
          <Group gap="xs" mt={4}>
            {typed.photos.map((hash, at) => (
              <div key={hash} className={classes.picked}>
                <Photo hash={hash} />
                <CloseButton
                  size="sm"
                  aria-label={`${common('remove')}: ${t('photoNumber', { n: at + 1 })}`}
                  onClick={() => set({ photos: typed.photos.toSpliced(at, 1) })}
                />
              </div>
            ))}
            <FileButton multiple accept="image/jpeg,image/png" onChange={adding.mutate}>
              {(props) => (
                <Button
                  {...props}
                  variant="default"
                  leftSection={<ImagePlus />}
                  loading={adding.isPending}
                  disabled={typed.photos.length >= LIMITS.photos}
                >
                  {t('form.addPhotos')}
                </Button>
              )}
            </FileButton>
          </Group>
          {sending.error && <Alert color="red">{describe(sending.error)}</Alert>}
          <Group justify="end" gap="xs">
            <Button variant="subtle" color="gray" onClick={finish}>
              {t('form.discard')}
            </Button>
            <Button type="submit" loading={sending.isPending}>
              {listing ? common('save') : t('form.send')}
            </Button>
          </Group>
        </Stack>
      </form>
    </Modal>
  );
}
