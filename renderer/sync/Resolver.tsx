import { Button, Group, Radio, SimpleGrid, Stack, Text, Textarea } from '@mantine/core';
import { memo, useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { Clash } from '#core/sync/merge.ts';
import { showDone } from '../controls/notify.tsx';
import { type Input, useAnswer, useCommand } from '../controls/operations.ts';
import { Page } from '../controls/Page.tsx';
import { navigate } from '../controls/route.ts';
import { compareWords } from '../controls/word-diff.ts';
import { Highlight } from '../search/Highlight.tsx';
import { readable, useFieldNames } from './fields.ts';
import { useWording } from './wording.ts';
import classes from './sync.module.css';

type Choice = Input<'sync.resolve'>['choices'][number];

const SIDES = ['mine', 'theirs'] as const;
const DIFF_PATIENCE_MS = 50;

const backToList = () => navigate('sync', { tab: 'conflict' }, { replace: true });

export function Resolver({ seq }: { seq: number }) {
  const { t } = useTranslation('sync');
  return (
    <Page title={t('conflict.resolve')} onBack={backToList}>
      <Conflict seq={seq} />
    </Page>
  );
}

function Conflict({ seq }: { seq: number }) {
  const { t } = useTranslation('sync');
  const wording = useWording();
  const { id, kind, label, clashes, overtaken } = useAnswer('sync.entry', { seq });
  // Kept by what clashed, so that a choice lapses if the other desk changes that part again, and only then.
  const [chosen, setChosen] = useState<Record<string, Choice>>({});
  const keyOf = ({ path, theirs }: Clash) => JSON.stringify([path, theirs]);
  const choiceAt = (clash: Clash) => (overtaken ? 'theirs' : chosen[keyOf(clash)]);
  const choices = clashes.flatMap((clash) => choiceAt(clash) ?? []);
  const resolve = useCommand('sync.resolve', {
    onSuccess() {
      backToList();
      showDone(t('conflict.resolved'));
    },
  });
  return (
    <Stack maw={1100} gap="lg">
      <div>
        <Text fw={700} size="lg">
          {wording.kind(kind)} · {label}
        </Text>
        <Text size="sm" c="dimmed">
          {t(overtaken ? 'errors.overtaken' : 'conflict.hint')}
        </Text>
      </div>
      {clashes.map((clash) => (
        <Sides
          key={clash.path.join()}
          kind={kind}
          clash={clash}
          choice={choiceAt(clash)}
          overtaken={overtaken}
          onChoose={(choice) => setChosen({ ...chosen, [keyOf(clash)]: choice })}
        />
      ))}
      <Group>
        <Button
          disabled={choices.length < clashes.length}
          loading={resolve.isPending}
          onClick={() => resolve.mutate({ seq, id, choices })}
        >
          {t('conflict.keep')}
        </Button>
      </Group>
    </Stack>
  );
}

type Side = (typeof SIDES)[number];

/** One side's text, with the words that the other lacks marked. */
const Compared = memo(function Compared({ side, ...texts }: { side: Side } & Record<Side, string>) {
  const changes = compareWords(texts.mine, texts.theirs, { timeout: DIFF_PATIENCE_MS });
  const parts = changes
    ?.filter((change) => !change[side === 'mine' ? 'added' : 'removed'])
    .flatMap(({ text, added, removed }) => (added || removed ? ['', text] : [text, '']));
  return <Highlight parts={parts ?? [texts[side]]} />;
});

interface SidesProps {
  kind: string;
  clash: Clash;
  choice?: Choice;
  /** This desk's side is shown, but cannot be chosen. */
  overtaken: boolean;
  onChoose(choice: Choice): void;
}

function Sides({ kind, clash, choice, overtaken, onChoose }: SidesProps) {
  const { t } = useTranslation('sync');
  const wording = useFieldNames()(kind);
  const [mine, theirs] = [
    readable(clash.mine, wording, clash.path.at(-1)),
    readable(clash.theirs, wording, clash.path.at(-1)),
  ];
  // Only what is shown as it was typed can be typed anew.
  const mayCombine = mine === clash.mine && theirs === clash.theirs;
  const isCombined = typeof choice === 'object';
  return (
    <Radio.Group
      label={
        <Text span fw={700}>
          {wording.path(clash.path)}
        </Text>
      }
      value={isCombined ? 'combined' : (choice ?? null)}
      onChange={(side) => onChoose(SIDES.find((each) => each === side) ?? { value: mine })}
    >
      <SimpleGrid cols={2} mt={6} spacing="sm">
        {SIDES.map((side) => (
          <div key={side} className={classes.side}>
            <Radio value={side} disabled={overtaken && side === 'mine'} label={t(`conflict.${side}`)} p="sm" fw={600} />
            <div className={classes.value} tabIndex={0} onClick={() => onChoose(side)}>
              {clash[side] == null || clash[side] === '' ? (
                <Text span inherit c="dimmed">
                  {t('conflict.deleted')}
                </Text>
              ) : (
                <Compared side={side} mine={mine} theirs={theirs} />
              )}
            </div>
          </div>
        ))}
      </SimpleGrid>
      {mayCombine && <Radio value="combined" label={t('conflict.combine')} p="sm" />}
      {isCombined && (
        <Textarea
          aria-label={t('conflict.combine')}
          autosize
          minRows={2}
          maxRows={14}
          value={String(choice.value)}
          onChange={(event) => onChoose({ value: event.currentTarget.value })}
        />
      )}
    </Radio.Group>
  );
}
