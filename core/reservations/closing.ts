import { z } from 'zod';
import { type Day, day } from '../calendar.ts';
import { type Context, operation } from '../operation.ts';
import { closingKind, paymentKind } from './kinds.ts';
import { METHODS, type Payment, won } from './reservation.ts';
import { shortCode } from './states.ts';
import { refundsToMake } from './views.ts';

const sum = (payments: Payment[]) => payments.reduce((total, { amount }) => total + amount, 0);

function totalsOf(payments: Payment[]) {
  const byMethod = (method: Payment['method']) => sum(payments.filter((payment) => payment.method === method));
  return {
    taken: sum(payments.filter(({ amount }) => amount > 0)),
    refunded: Math.abs(sum(payments.filter(({ amount }) => amount < 0))),
    net: sum(payments),
    methods: Object.fromEntries(METHODS.map((method) => [method, byMethod(method)])) as Record<
      Payment['method'],
      number
    >,
  };
}

/** A day's payments and refunds, by the person who took them, on every desk that has synced. */
export function takingsOf(date: Day, context: Context) {
  const { store } = context;
  const payments = store.find(paymentKind, 'WHERE day = ?', date).sort((a, b) => a.at - b.at);
  const [closing] = store.find(closingKind, 'WHERE day = ? ORDER BY at DESC LIMIT 1', date);
  return {
    day: date,
    ...totalsOf(payments),
    entries: payments.map((payment) => ({ ...payment, code: shortCode(payment.reservation) })),
    people: [...Map.groupBy(payments, ({ person }) => person)].map(([id, own]) => {
      return { id, name: own.at(-1)?.personName ?? '', ...totalsOf(own) };
    }),
    closing: closing ?? null,
    refundsToMake: refundsToMake(context).length,
  };
}
export type Takings = ReturnType<typeof takingsOf>;

export const closingOperations = {
  takings: operation({
    input: z.object({ day }),
    permission: 'manage',
    run: ({ day }, context) => takingsOf(day, context),
  }),

  closeDay: operation({
    input: z.object({ day, cashCounted: won.nullable() }),
    permission: 'manage',
    run: ({ day, cashCounted }, context) =>
      context.write((tx) => {
        const { entries, methods } = takingsOf(day, context);
        const { now, person } = context;
        tx.put(closingKind, {
          day,
          at: now,
          personName: person.name,
          entries: entries.length,
          cashExpected: methods.cash,
          cashCounted,
        });
      }),
  }),

  takingsWorkbook: operation({
    input: z.object({ day, language: z.string() }),
    permission: 'manage',
    background: true,
    async run({ day, language }, context) {
      const { writeWorkbook } = await import('../sheets/write.ts');
      const t = context.languages.t(language, 'reservations');
      const { time } = context.languages.formats(language);
      const { people, entries } = takingsOf(day, context);
      const summary = [
        [
          t('closing.person'),
          ...METHODS.map((method) => t(`methods.${method}`)),
          t('closing.taken'),
          t('closing.refunded'),
          t('closing.net'),
        ],
        ...people.map(({ name, methods, taken, refunded, net }) => [
          name,
          ...METHODS.map((method) => methods[method]),
          taken,
          refunded,
          net,
        ]),
      ];
      const list = [
        [t('time'), t('closing.person'), t('code'), t('method'), t('amount')],
        ...entries.map(({ at, personName, code, method, amount }) => [
          time(at),
          personName,
          code,
          t(`methods.${method}`),
          amount,
        ]),
      ];
      return writeWorkbook([{ name: day, rows: [...summary, [], ...list] }]);
    },
  }),
};
