import { z } from 'zod';
import { DAY } from '../../calendar.ts';
import { languageCode } from '../../language/language.ts';
import { byId, type Context, type NamedFile, nothing, operation } from '../../operation.ts';
import { safeFileName } from '../../pdf/file-name.ts';
import { Refusal } from '../../refusal.ts';
import { draftsOn } from '../../workplace/drafts.ts';
import { removeAttachments, unnamedAttachments } from '../attachments.ts';
import { recordAccess } from '../audit.ts';
import { spreadMarkers } from '../backup/markers.ts';
import { expireSetAside } from '../backup/set-aside.ts';
import { consentPurpose } from '../consent.ts';
import { retention } from '../kinds.ts';
import { consentIn } from './consent-wording.ts';
import { erase } from './erasure.ts';
import { CARER, type PersonKind, personKinds } from './people.ts';
import { changedAt, keptAt, peopleDue, retentionDays } from './retention.ts';

const MOST_FOUND = 20;

const somebody = byId.extend({ kind: z.string() });

const kindsInCare = ({ store, may }: Context) => personKinds(store).filter(({ area }) => may(CARER[area]));

function kindInCare(context: Context, name: string): PersonKind {
  const kind = kindsInCare(context).find((each) => each.name === name);
  if (!kind) throw new Refusal('common.notAllowed');
  return kind;
}

const folded = (text: string) =>
  text
    .normalize('NFKD')
    .toLowerCase()
    .replaceAll(/[\p{M}\s]/gu, '');

export const privacyOperations = {
  consent: operation({
    input: z.object({ purpose: consentPurpose, language: languageCode }),
    permission: 'signedIn',
    run: ({ purpose, language }, context) => consentIn(context, purpose, language),
  }),

  findPeople: operation({
    input: z.object({ name: z.string().max(200) }),
    permission: 'signedIn',
    background: true,
    run({ name }, context) {
      const wanted = folded(name);
      if (!wanted) return [];
      return kindsInCare(context)
        .flatMap((kind) =>
          context.store.all(kind).map((each) => ({ kind: kind.name, id: each.id, name: kind.person.nameOf(each) })),
        )
        .filter((each) => folded(each.name).includes(wanted))
        .slice(0, MOST_FOUND)
        .map((each) => ({ ...each, changedAt: changedAt(context.store, each.kind, each.id) }));
    },
  }),

  erase: operation({
    input: somebody,
    permission: 'signedIn',
    background: true,
    async run({ kind: name, id }, context) {
      const { store, write } = context;
      const kind = kindInCare(context, name);
      await write((tx) => erase(tx, kind, [store.require(kind, id).id]));
      await spreadMarkers(store);
    },
  }),

  exportPerson: operation({
    input: somebody,
    permission: 'signedIn',
    background: true,
    async run({ kind: name, id }, context): Promise<NamedFile> {
      const kind = kindInCare(context, name);
      const person = context.store.require(kind, id);
      const { archiveOf } = await import('./person-export.ts');
      await recordAccess(context, 'export', kind, id);
      return { name: safeFileName(kind.person.nameOf(person), 'zip'), bytes: archiveOf(context.store, kind, person) };
    },
  }),

  /** Each kind's retention time, and who is waiting for a decision. */
  retention: operation({
    input: nothing,
    permission: 'signedIn',
    background: true,
    run: (_, context) =>
      kindsInCare(context).map((kind) => {
        const { automatic } = kind.person.retention;
        const due = automatic ? [] : peopleDue(context.store, kind, context.now);
        return { kind: kind.name, days: retentionDays(context.store, kind.name), automatic, due };
      }),
  }),

  setRetention: operation({
    input: retention.schema,
    permission: 'own',
    run: ({ kind, days }, context) =>
      context.write((tx) => tx.put(retention, { kind: kindInCare(context, kind).name, days })),
  }),

  /** Starts a person's retention time again. */
  keep: operation({
    input: somebody,
    permission: 'signedIn',
    run: ({ kind, id }, context) =>
      context.write((tx) => tx.set(keptAt(context.store.require(kindInCare(context, kind), id).id), tx.now)),
  }),

  /** Erases those whose time is up and who need nobody's say, and removes abandoned drafts and loose files. */
  applyRetention: operation({
    input: nothing,
    permission: 'own',
    background: true,
    async run(_, context) {
      const { store, write, now } = context;
      let erased = 0;
      for (const kind of kindsInCare(context).filter(({ person }) => person.retention.automatic)) {
        if (peopleDue(store, kind, now).length === 0) continue;
        await write((tx) => {
          // Again under the lock: a reservation may just have been made.
          const due = peopleDue(store, kind, now).map(({ id }) => id);
          erase(tx, kind, due);
          erased += due.length;
        });
      }
      const abandoned = () => draftsOn(store).filter(({ isAbandoned }) => isAbandoned);
      if (abandoned().length > 0) await write((tx) => abandoned().forEach(({ draft }) => tx.set(draft, undefined)));
      await spreadMarkers(store);
      expireSetAside(store.folder, now);

      const loose = () =>
        unnamedAttachments(store, store.kinds.values()).filter(({ storedAt }) => storedAt < now - DAY);
      if (loose().length > 0) await write(() => removeAttachments(store, loose()));
      return { erased };
    },
  }),
};
