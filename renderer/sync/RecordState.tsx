import { Badge } from '@mantine/core';
import { useTranslation } from 'react-i18next';
import type { RecordState as State } from '#core/sync/status.ts';
import { useLiveAnswer } from '../controls/operations.ts';
import { addressOf } from '../controls/route.ts';

const COLOURS: Record<State, string> = {
  saved: 'gray',
  syncing: 'blue',
  confirmed: 'green',
  refused: 'red',
  conflict: 'orange',
};

/** The states of the records in a list, asked for at once. Up to a thousand. */
export function useRecordStates(kind: string, ids: string[]): Partial<Record<string, State>> {
  return useLiveAnswer('sync.states', { kind, ids }, { throwOnError: false }).data ?? {};
}

/** One that needs a decision leads to where it is made. */
function StateBadge({ state }: { state?: State }) {
  const { t } = useTranslation('sync');
  if (!state) return null;
  const look = { color: COLOURS[state], flex: 'none', children: t(`record.${state}`) };
  if (state !== 'refused' && state !== 'conflict') return <Badge {...look} />;
  return <Badge {...look} component="a" href={addressOf('sync', { tab: state })} style={{ cursor: 'pointer' }} />;
}

/** Whether a record is saved here, syncing, confirmed, refused or in conflict. */
export function RecordState({ kind, id }: { kind: string; id: string }) {
  return <StateBadge state={useRecordStates(kind, [id])[id]} />;
}

/** For a row of a list: it speaks only while there is something to say. */
export function UnsettledBadge({ state }: { state?: State }) {
  return state !== 'saved' && state !== 'confirmed' && <StateBadge state={state} />;
}

/** For a part of a record whose header already shows a state. */
export function UnsettledState({ kind, id }: { kind: string; id: string }) {
  return <UnsettledBadge state={useRecordStates(kind, [id])[id]} />;
}
