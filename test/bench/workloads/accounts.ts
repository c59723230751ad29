import { audit } from '#core/accounts/kinds.ts';
import { DAY } from '#core/calendar.ts';

const DEEDS = [
  ['view', 'student'],
  ['update', 'visit'],
  ['create', 'quote'],
  ['update', 'reservation'],
  ['print', 'contact'],
];

/** A year of the audit trail, long since confirmed. */
export async function seed({ store }, factor) {
  const total = 30_000 * factor;
  await store.write((tx) => {
    for (let made = 0; made < total; made++) {
      const [action, kind] = DEEDS[made % DEEDS.length];
      const at = Math.round(tx.now - 365 * DAY * (1 - made / total));
      const deed = {
        at,
        desk: '',
        person: `person-${made % 7}`,
        action,
        kind,
        count: 1,
        records: [crypto.randomUUID()],
      };
      tx.adopt(audit, crypto.randomUUID(), deed);
    }
  });
}

export async function trials() {
  const trial = (name, input?, more = {}) => ({ name: `accounts.${name}`, input: () => input, ...more });
  return [
    trial('door'),
    trial('people'),
    trial('backupState'),
    trial('trailChoices'),
    trial('consent', { purpose: 'contact', language: 'vi' }),
    trial('trail', {}),
    trial('trail', { person: 'person-3', subject: 'student' }, { label: 'by person' }),
    trial('trail', { record: 'nobody' }, { label: 'by record', bulk: true }),
    trial('exportTrail', { action: 'print' }, { bulk: true }),
    trial('findPeople', { name: 'nguyen' }, { bulk: true }),
    trial('retention', undefined, { bulk: true }),
  ];
}

export const commands = [['people', 'list'], ['audit']];
