import { Button, Menu, Tabs, Text } from '@mantine/core';
import { useHotkeys } from '@mantine/hooks';
import { Copy, History as HistoryIcon } from 'lucide-react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { type Edition, LIMITS, paragraphsIn } from '#core/guides/structure.ts';
import { useAutosave } from '../../controls/autosave.ts';
import { saveFile } from '../../controls/files.ts';
import { MoreMenu } from '../../controls/MoreMenu.tsx';
import { showDone } from '../../controls/notify.tsx';
import { call, useAnswer } from '../../controls/operations.ts';
import { Page } from '../../controls/Page.tsx';
import { navigate } from '../../controls/route.ts';
import { RecordState } from '../../sync/RecordState.tsx';
import { useLanguageName } from '../names.ts';
import { StateMark } from '../translation/StateMark.tsx';
import { Details } from './Details.tsx';
import { History } from './History.tsx';
import type { Opened } from './opened.ts';
import { RichText } from './RichText.tsx';
import { Source, Terms } from './Source.tsx';
import prose from '../prose.module.css';
import classes from './editor.module.css';

const leave = () => navigate('guide-work');

export function Editor(props: { slug: string; language?: string }) {
  const opened = useAnswer('guides.open', props);
  return <EditionEditor key={`${opened.language} ${opened.slug}`} opened={opened} />;
}

function EditionEditor({ opened }: { opened: Opened }) {
  const { t } = useTranslation(['guides', 'common']);
  const nameOf = useLanguageName();
  const { slug, language, authored, source, states, hasDraft, isPublished } = opened;
  const edition = { slug, language };
  const isSource = language === authored;
  const [text, setText, saving] = useAutosave<Edition>(
    opened.text,
    (typed, base) => call('guides.saveDraft', { ...edition, ...typed, base }),
    `guide ${language} ${slug}`,
  );
  const [showsHistory, setShowsHistory] = useState(false);
  const isChanged = hasDraft || saving.state !== 'saved';

  /** Nothing is done to a text until its last keystrokes are stored. */
  const whenSaved = (work: () => unknown) => async () => (await saving.flush()) && work();
  const publish = whenSaved(async () => {
    await call('guides.publish', edition);
    showDone(t('editor.published'));
  });
  const withdraw = whenSaved(async () => {
    await call('guides.withdraw', edition);
    showDone(t('editor.withdrawn'));
  });
  const discard = whenSaved(async () => {
    const removed = await call('guides.discardDraft', edition);
    showDone(t('editor.discarded'), () => call('guides.putBack', removed));
  });
  const remove = whenSaved(async () => {
    leave();
    const removed = await call('guides.remove', { slug });
    showDone(t('common:deleted'), () => call('guides.putBack', removed));
  });
  useHotkeys(
    [
      ['mod+shift+Enter', () => isChanged && void publish()],
      ['mod+S', () => void saving.flush(), { usePhysicalKeys: true }],
    ],
    [],
    true,
  );

  const actions = (
    <>
      <Text size="sm" c={saving.state === 'failed' ? 'red' : 'dimmed'} role="status">
        {saving.state !== 'saved'
          ? t(`common:saveState.${saving.state}`)
          : hasDraft
            ? t('editor.draftSaved')
            : isPublished && t('editor.isPublished')}
      </Text>
      <RecordState {...opened.record} />
      <Button variant="default" leftSection={<HistoryIcon />} onClick={whenSaved(() => setShowsHistory(true))}>
        {t('history.title')}
      </Button>
      <MoreMenu>
        <Menu.Item disabled={!isPublished} onClick={() => navigate('guides', { slug })}>
          {t('editor.read')}
        </Menu.Item>
        <Menu.Item
          disabled={!isPublished}
          onClick={async () => saveFile(await call('guides.export', { ...edition, format: 'md' }))}
        >
          {t('files.markdown')}
        </Menu.Item>
        <Menu.Item disabled={isSource} onClick={() => navigate('guide-work', { ...edition, dialog: 'handOut' })}>
          {t('handOut.title')}
        </Menu.Item>
        <Menu.Divider />
        <Menu.Item disabled={!isChanged || (isSource && !isPublished)} onClick={discard}>
          {t('editor.discard')}
        </Menu.Item>
        <Menu.Item disabled={!isPublished} onClick={withdraw}>
          {t(isSource ? 'editor.withdrawAll' : 'editor.withdraw')}
        </Menu.Item>
        <Menu.Item color="red" onClick={remove}>
          {t('editor.remove')}
        </Menu.Item>
      </MoreMenu>
      <Button disabled={!isChanged} onClick={publish}>
        {t('editor.publish')}
      </Button>
    </>
  );
  const title = (
    <Text inherit span display="block" maw="clamp(100px, 100vw - 800px, 380px)" truncate lang={authored}>
      {(isSource ? text : source).title || slug}
    </Text>
  );

  return (
    <Page title={title} onBack={leave} actions={actions} fill>
      <Tabs
        value={language}
        activateTabWithKeyboard={false}
        display="contents"
        onChange={(code) => code && navigate('guide-work', { slug, language: code }, { replace: true })}
      >
        <Tabs.List px="xs" aria-label={t('common:language')}>
          {states.map((coverage) => (
            <Tabs.Tab
              key={coverage.language}
              value={coverage.language}
              px="sm"
              rightSection={<StateMark {...coverage} />}
            >
              <span lang={coverage.language}>{nameOf(coverage.language)}</span>
            </Tabs.Tab>
          ))}
        </Tabs.List>
        <Tabs.Panel value={language} className={classes.panes} data-alone={isSource}>
          {!isSource && <Source opened={opened} beforeConfirm={saving.flush} />}
          <div className={classes.pane}>
            <RichText
              blocks={text.blocks}
              lang={language}
              onChange={(blocks) => setText((typed) => ({ ...typed, blocks }))}
            >
              <textarea
                className={`${prose.title} ${classes.heading}`}
                lang={language}
                rows={1}
                maxLength={LIMITS.title}
                aria-label={t('editor.heading')}
                placeholder={t('editor.heading')}
                value={text.title}
                onChange={({ currentTarget: { value } }) => setText((typed) => ({ ...typed, title: value }))}
                onKeyDown={(event) => {
                  if (event.key !== 'Enter') return;
                  event.preventDefault();
                  event.currentTarget.parentElement?.querySelector<HTMLElement>('[contenteditable]')?.focus();
                }}
              />
            </RichText>
            {!isSource && paragraphsIn(text.blocks).length === 0 && (
              <Button
                variant="light"
                m="md"
                leftSection={<Copy />}
                onClick={() => setText({ ...text, blocks: source.blocks })}
              >
                {t('editor.copySource')}
              </Button>
            )}
            {!isSource && <Terms opened={opened} text={text} />}
          </div>
          {isSource && <Details slug={slug} details={opened.details} />}
        </Tabs.Panel>
      </Tabs>
      {showsHistory && <History opened={opened} onClose={() => setShowsHistory(false)} />}
    </Page>
  );
}
