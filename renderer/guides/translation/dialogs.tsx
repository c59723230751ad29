import { Button, Group, Modal, Radio, Stack, Text, TextInput } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { LIMITS } from '#core/guides/structure.ts';
import { LAST_RESORT } from '#core/language/language.ts';
import { saveFile } from '../../controls/files.ts';
import { useLanguage } from '../../controls/language.ts';
import { LanguageSelect } from '../../controls/LanguageSelect.tsx';
import { useCommand } from '../../controls/operations.ts';
import { navigate } from '../../controls/route.ts';

interface Props {
  title: string;
  action: string;
  busy: boolean;
  onSubmit(): void;
  onClose(): void;
  children: ReactNode;
}

function FormDialog({ title, action, busy, onSubmit, onClose, children }: Props) {
  const { t } = useTranslation();
  return (
    <Modal opened title={title} onClose={onClose}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          onSubmit();
        }}
      >
        <Stack>
          {children}
          <Group justify="end" gap="xs">
            <Button variant="default" onClick={onClose}>
              {t('cancel')}
            </Button>
            <Button type="submit" loading={busy}>
              {action}
            </Button>
          </Group>
        </Stack>
      </form>
    </Modal>
  );
}

export function NewGuide({ onClose }: { onClose(): void }) {
  const { t } = useTranslation('guides');
  const [title, setTitle] = useState('');
  const [name, setName] = useState('');
  const [language, setLanguage] = useState(useLanguage().code);
  const create = useCommand('guides.create', {
    onSuccess: (slug) => navigate('guide-work', { slug }, { replace: true }),
  });
  const submit = () => create.mutate({ title, language, slug: name.trim() || undefined });
  return (
    <FormDialog
      title={t('new.title')}
      action={t('new.start')}
      busy={create.isPending}
      onSubmit={submit}
      onClose={onClose}
    >
      <TextInput
        data-autofocus
        required
        label={t('editor.heading')}
        lang={language}
        maxLength={LIMITS.title}
        value={title}
        onChange={(event) => setTitle(event.currentTarget.value)}
      />
      <LanguageSelect label={t('new.language')} value={language} onChange={setLanguage} />
      <TextInput
        label={t('new.slug')}
        description={t('new.slugHint')}
        maxLength={200}
        value={name}
        onChange={(event) => setName(event.currentTarget.value)}
      />
    </FormDialog>
  );
}

/** One guide, or all that a language lacks. */
export function HandOut({ slug, onClose, ...initial }: { slug?: string; language?: string; onClose(): void }) {
  const { t } = useTranslation(['guides', 'common']);
  const [language, setLanguage] = useState(initial.language ?? LAST_RESORT);
  const [format, setFormat] = useState<'xlsx' | 'xliff'>('xlsx');
  const handOut = useCommand('guides.handOut', { onSuccess: async (file) => (await saveFile(file)) && onClose() });
  const submit = () => handOut.mutate({ slug, language, format });
  return (
    <FormDialog
      title={t('handOut.title')}
      action={t('common:save')}
      busy={handOut.isPending}
      onSubmit={submit}
      onClose={onClose}
    >
      <Text size="sm" c="dimmed">
        {!slug && t('handOut.all')} {t('handOut.hint')}
      </Text>
      <LanguageSelect data-autofocus label={t('handOut.language')} value={language} onChange={setLanguage} />
      <Radio.Group label={t('handOut.format')} value={format} onChange={(chosen) => setFormat(chosen as typeof format)}>
        <Stack gap="xs" mt={6}>
          <Radio value="xlsx" label={t('handOut.xlsx')} />
          <Radio value="xliff" label={t('handOut.xliff')} />
        </Stack>
      </Radio.Group>
    </FormDialog>
  );
}
