import { Button, Kbd, Menu, Text, TextInput } from '@mantine/core';
import { useHotkeys } from '@mantine/hooks';
import { Copy, Languages, LogOut, Pause } from 'lucide-react';
import { memo, useCallback, useDeferredValue, useEffect, useEffectEvent, useMemo, useRef, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { settingOf, type Step, steps, takesNote } from '#core/counter/visit.ts';
import { useAutosave } from '../../controls/autosave.ts';
import { Boundary } from '../../controls/Boundary.tsx';
import { setCustomerLanguage, useCustomerLanguage } from '../../controls/customer.ts';
import { languageOf, useTextsIn } from '../../controls/language.ts';
import { MoreMenu } from '../../controls/MoreMenu.tsx';
import { showDone } from '../../controls/notify.tsx';
import { call, queries, queryFor, useAnswer, useCommand } from '../../controls/operations.ts';
import { Page } from '../../controls/Page.tsx';
import { navigate } from '../../controls/route.ts';
import { PdfModal } from '../../pdf/PdfModal.tsx';
import { useKeys } from '../keys.ts';
import type { Listed } from '../PhraseList.tsx';
import { IssuedQuote } from '../quote/IssuedQuote.tsx';
import { useToday } from '../today.ts';
import { CompareStep } from './CompareStep.tsx';
import { ConfirmStep } from './ConfirmStep.tsx';
import { EligibilityStep } from './EligibilityStep.tsx';
import { LanguageStep } from './LanguageStep.tsx';
import { OffersStep } from './OffersStep.tsx';
import { Phrasebook } from './Phrasebook.tsx';
import { SituationStep } from './SituationStep.tsx';
import { StepFrame } from './StepFrame.tsx';
import type { Edit, Talk } from './talk.ts';
import classes from '../counter.module.css';

/** Fetched ahead, so that no step waits in front of a customer. */
export function prepareConsultation(): void {
  for (const name of ['counter.policy', 'counter.phrases', 'counter.carriers'] as const)
    void queries.prefetchQuery(queryFor<typeof name>(name));
}

/** Keeps the visit's language and the customer's window in step, whichever of them changes. */
function useVisitLanguage(ofVisit: string | null, edit: Edit): string {
  const ofWindow = useCustomerLanguage();
  const seen = useRef(ofWindow);
  const follow = useEffectEvent(() => ofWindow !== ofVisit && edit({ language: ofWindow }));
  useEffect(() => void (ofVisit && setCustomerLanguage(ofVisit)), [ofVisit]);
  useEffect(() => {
    if (seen.current !== ofWindow) follow();
    seen.current = ofWindow;
  }, [ofWindow]);
  // The last language stays until the next has loaded.
  const language = useDeferredValue(ofVisit ?? ofWindow);
  useTextsIn(language, 'quote');
  return language;
}

const Steps = memo(function Steps({ current, last, goTo }: { current: Step; last: Step; goTo(step: Step): void }) {
  const { t } = useTranslation('counter');
  const open = steps.slice(0, steps.indexOf(last) + 1);
  useHotkeys(
    open.map((step, index) => [`alt+Digit${index + 1}`, () => goTo(step), { usePhysicalKeys: true }]),
    [],
  );
  return (
    <nav className={classes.steps} aria-label={t('visits.step')}>
      {steps.map((step, index) => (
        <button
          key={step}
          type="button"
          disabled={!open.includes(step)}
          aria-current={step === current ? 'step' : undefined}
          onClick={() => goTo(step)}
        >
          <small>{index + 1}</small> {t(`steps.${step}`)}
        </button>
      ))}
    </nav>
  );
});

interface ActionsProps {
  onPhrasebook(): void;
  onCopy(): void;
  onLeave(status: 'parked' | 'closed'): void;
}

const Actions = memo(function Actions({ onPhrasebook, onCopy, onLeave }: ActionsProps) {
  const { t } = useTranslation(['counter', 'common']);
  useKeys({ codes: { KeyP: onPhrasebook } });
  return (
    <>
      <Button
        variant="light"
        leftSection={<Languages />}
        rightSection={
          <Kbd size="xs" aria-hidden>
            {t('keys.phrasebook')}
          </Kbd>
        }
        onClick={onPhrasebook}
      >
        {t('phrasebook.title')}
      </Button>
      <Button variant="default" leftSection={<Pause />} onClick={() => onLeave('parked')}>
        {t('visit.park')}
      </Button>
      <MoreMenu>
        <Menu.Item leftSection={<Copy />} onClick={onCopy}>
          {t('visit.copy')}
        </Menu.Item>
        <Menu.Item leftSection={<LogOut />} onClick={() => onLeave('closed')}>
          {t('visit.finish')}
        </Menu.Item>
      </MoreMenu>
    </>
  );
});

export function Consultation({ id }: { id: string }) {
  const { t } = useTranslation(['counter', 'common']);
  const today = useToday();
  const stored = useAnswer('counter.visit', { id });
  const policy = useAnswer('counter.policy');
  const phrases = useAnswer('counter.phrases');
  const carriers = useAnswer('counter.carriers');
  const [visit, setVisit, { state, flush }] = useAutosave(stored, (edited, base) => {
    const changed = (Object.keys(edited) as (keyof typeof edited)[]).filter((field) => edited[field] !== base[field]);
    return call('counter.saveVisit', { ...edited, changed });
  });
  const edit: Edit = useCallback(
    (change) => setVisit((now) => ({ ...now, ...(change instanceof Function ? change(now) : change) })),
    [setVisit],
  );
  const goTo = useCallback((step: Step) => edit({ step }), [edit]);
  const language = useVisitLanguage(visit.language, edit);
  const { situation, activation } = visit;
  const setting = useMemo(
    () => settingOf({ situation, activation }, policy.terms, today),
    [situation, activation, policy.terms, today],
  );

  const [phrasebook, setPhrasebook] = useState<{ phrase?: Listed }>();
  const openPhrasebook = useCallback(() => setPhrasebook({}), []);
  const talking = phrasebook?.phrase !== undefined;
  const sheet = useCommand('counter.quoteSheet');
  const issuing = useCommand('counter.issue', {
    onSuccess(quote) {
      goTo('issued');
      sheet.mutate(quote);
    },
  });
  const quoteId = issuing.data?.id ?? stored.quoteId;

  const leave = useCallback(
    async (status: 'parked' | 'closed') => {
      if (!(await flush())) return;
      await call('counter.setVisitStatus', { id, status });
      navigate('counter');
      showDone(t(`visit.${status}`), async () => {
        await call('counter.setVisitStatus', { id, status: 'open' });
        navigate('counter', { visit: id });
      });
    },
    [id, flush, t],
  );
  const copy = useCallback(async () => {
    if (await flush()) navigate('counter', { visit: (await call('counter.copyVisit', { id })).id });
  }, [id, flush]);

  const last = quoteId ? 'issued' : visit.proposals.length > 0 ? 'confirm' : 'offers';
  const step = steps.indexOf(visit.step) > steps.indexOf(last) ? last : visit.step;
  const talk: Talk = { visit, edit, goTo, language, setting, policy, yielding: talking };

  return (
    <Page
      fill
      title={visit.language ? <span lang={language}>{languageOf(language).name}</span> : t('visits.new')}
      onBack={() => {
        // A visit opened by mistake does not stay in the list.
        if (!visit.language && !visit.note && visit.step === 'language')
          void call('counter.setVisitStatus', { id, status: 'closed' });
        navigate('counter');
      }}
      tools={
        <>
          {takesNote(stored) && (
            <TextInput
              variant="filled"
              w={240}
              maxLength={120}
              aria-label={t('visit.note')}
              placeholder={t('visit.note')}
              value={visit.note}
              onChange={({ target }) => edit({ note: target.value })}
            />
          )}
          {state === 'failed' && <Text c="red">{t('common:saveState.failed')}</Text>}
        </>
      }
      actions={<Actions onPhrasebook={openPhrasebook} onCopy={copy} onLeave={leave} />}
    >
      <Steps current={step} last={last} goTo={goTo} />
      {step === 'language' && <LanguageStep {...talk} />}
      {step === 'situation' && <SituationStep {...talk} phrases={phrases} />}
      {step === 'eligibility' && <EligibilityStep {...talk} carriers={carriers} />}
      {step === 'offers' && <OffersStep {...talk} />}
      {step === 'compare' && <CompareStep {...talk} />}
      {step === 'confirm' && (
        <ConfirmStep
          {...talk}
          issuing={issuing.isPending}
          onIssue={async () => (await flush()) && issuing.mutate({ id })}
        />
      )}
      {step === 'issued' && quoteId && (
        <StepFrame
          hint={t('hints.issued')}
          nextLabel={t('visit.finish')}
          busy={sheet.isPending}
          onNext={() => leave('closed')}
        >
          <Boundary>
            <IssuedQuote key={quoteId} id={quoteId} present yielding={talking} />
          </Boundary>
        </StepFrame>
      )}
      {phrasebook && (
        <Phrasebook
          {...talk}
          {...phrasebook}
          phrases={phrases}
          onPick={(phrase) => setPhrasebook({ phrase })}
          onClose={() => setPhrasebook(undefined)}
        />
      )}
      <PdfModal file={sheet.data} onClose={sheet.reset} />
    </Page>
  );
}
