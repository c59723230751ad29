import { ActionIcon, Badge, Button, Group, Select, Text, Tooltip } from '@mantine/core';
import { ChevronDown, ChevronUp, Heart, type LucideIcon, MonitorUp, PenLine, Printer } from 'lucide-react';
import { useDeferredValue, useEffect, useMemo, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { dayInSeoul } from '#core/calendar.ts';
import { swapWindows, useCustomerLanguage, useCustomerView } from '../../controls/customer.ts';
import { useFormats, useLanguage, useLanguages } from '../../controls/language.ts';
import { LanguageSelect } from '../../controls/LanguageSelect.tsx';
import { call, useAnswer, useCommand, useLiveAnswer } from '../../controls/operations.ts';
import { navigate } from '../../controls/route.ts';
import { useMay } from '../../controls/session.ts';
import { PdfModal } from '../../pdf/PdfModal.tsx';
import { useCategoryName } from '../names.ts';
import { Notices } from '../Notices.tsx';
import { StoredProse } from '../StoredProse.tsx';
import prose from '../prose.module.css';
import classes from './library.module.css';

export function Reader({ slug, onTag }: { slug: string; onTag(tag: string): void }) {
  const { t } = useTranslation(['guides', 'common']);
  const formats = useFormats();
  const categoryName = useCategoryName();
  const mayEdit = useMay()('edit');
  const [language, setLanguage] = useState(useLanguage().code);
  const guide = useAnswer('guides.read', { slug, language: useDeferredValue(language) });
  const like = useCommand('guides.like');
  useEffect(() => void call('guides.view', { slug }), [slug]);

  const facts = [
    guide.category && categoryName(guide.category),
    guide.publishedAt && t('library.updated', { date: dayInSeoul(guide.publishedAt) }),
    `${t('library.views')} ${formats.number(guide.views)}`,
  ];
  return (
    <>
      <Group gap="xs" px="md" py="sm">
        <LanguageSelect w={130} mr="auto" aria-label={t('library.readIn')} value={language} onChange={setLanguage} />
        <Button
          variant={guide.liked ? 'light' : 'default'}
          px="sm"
          aria-label={`${t('library.like')} ${guide.likes}`}
          aria-pressed={guide.liked}
          leftSection={<Heart fill={guide.liked ? 'currentColor' : 'none'} />}
          onClick={() => like.mutate({ slug, liked: !guide.liked })}
        >
          {formats.number(guide.likes)}
        </Button>
        {mayEdit && (
          <IconButton
            label={t('common:edit')}
            icon={PenLine}
            onClick={() => navigate('guide-work', { slug, language })}
          />
        )}
        <Print slug={slug} language={language} />
        <ShowToCustomer slug={slug} />
      </Group>
      <article key={slug} className={classes.article} tabIndex={0}>
        <h2 className={prose.title} lang={guide.locale}>
          {guide.title || slug}
        </h2>
        <Group gap="xs" mb="lg" mt={-6}>
          <Text size="sm" c="dimmed">
            {facts.filter(Boolean).join(' · ')}
          </Text>
          {guide.isSample && <Badge color="orange">{t('library.sample')}</Badge>}
          {guide.isDue && <Badge color="yellow">{t('filters.due')}</Badge>}
        </Group>
        <Notices {...guide} />
        <StoredProse blocks={guide.blocks} lang={guide.locale} under={2} />
        <Group gap={6} mt="lg">
          {guide.tags.map((tag) => (
            <Button key={tag} size="compact-sm" fw={400} variant="light" color="gray" onClick={() => onTag(tag)}>
              #{tag}
            </Button>
          ))}
        </Group>
      </article>
    </>
  );
}

/** While it is on, the customer's window follows the guide that staff are reading, in the customer's language. */
function ShowToCustomer({ slug }: { slug: string }) {
  const { t } = useTranslation('guides');
  const [showing, setShowing] = useState(false);
  const input = { slug, language: useCustomerLanguage() };
  const { data: view } = useLiveAnswer('guides.forCustomer', input, { enabled: showing });
  const [turned, setTurned] = useState(0);
  useCustomerView(useMemo(() => (showing && view ? { ...view, turned } : null), [showing, view, turned]));
  if (!showing) {
    const show = () => {
      setShowing(true);
      swapWindows();
    };
    return (
      <Button leftSection={<MonitorUp />} onClick={show}>
        {t('library.show')}
      </Button>
    );
  }
  return (
    <>
      <Button variant="light" onClick={() => setShowing(false)}>
        {t('library.stopShowing')}
      </Button>
      <IconButton label={t('library.turnUp')} icon={ChevronUp} onClick={() => setTurned(turned - 1)} />
      <IconButton label={t('library.turnDown')} icon={ChevronDown} onClick={() => setTurned(turned + 1)} />
    </>
  );
}

function IconButton({
  label,
  icon: Icon,
  ...rest
}: {
  label: string;
  icon: LucideIcon;
  loading?: boolean;
  onClick(): void;
}) {
  return (
    <Tooltip label={label}>
      <ActionIcon size="input-sm" variant="default" aria-label={label} {...rest}>
        <Icon />
      </ActionIcon>
    </Tooltip>
  );
}

function Print({ slug, language }: { slug: string; language: string }) {
  const { t } = useTranslation(['guides', 'common']);
  const installed = useLanguages();
  const customers = useCustomerLanguage();
  const print = useCommand('guides.print');
  const [shown, setShown] = useState<{ file: NonNullable<typeof print.data>; languages: string[] }>();
  const make = (...chosen: (string | null | undefined)[]) => {
    const languages = [...new Set(chosen.flatMap((code) => code ?? []))];
    print.mutate({ slug, languages }, { onSuccess: (file) => setShown({ file, languages }) });
  };
  const [first = language, second] = shown?.languages ?? [];
  return (
    <>
      <IconButton
        label={t('common:print')}
        icon={Printer}
        loading={print.isPending}
        onClick={() => make(customers, language)}
      />
      <PdfModal file={shown?.file} onClose={() => setShown(undefined)}>
        <LanguageSelect
          w={130}
          aria-label={t('common:language')}
          value={first}
          onChange={(code) => make(code, second)}
        />
        <Select
          w={150}
          clearable
          aria-label={t('library.secondLanguage')}
          placeholder={t('library.secondLanguage')}
          data={installed.filter(({ code }) => code !== first).map(({ code, name }) => ({ value: code, label: name }))}
          value={second ?? null}
          onChange={(code) => make(first, code)}
        />
      </PdfModal>
    </>
  );
}
