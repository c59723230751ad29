import { daysBetween, weekdayOf } from '../../calendar.ts';
import { carrierKey } from '../pricing/terms.ts';
import type { Situation } from '../situation.ts';
import {
  type Conditions,
  type Fallback,
  type Paper,
  type Rule,
  type Service,
  services,
  type Verdict,
  verdicts,
} from './rule.ts';

export const ruleFreshDays = 90;

export interface Application {
  service: Service;
  carrier: string;
  loanMonths: number;
}

export interface Assessment {
  verdict: Verdict;
  /** The rules that gave the verdict. None: too little is known to say. */
  reasons: Rule[];
  bring: Paper[];
  fallbacks: Fallback[];
}

export function isStale({ checkedOn }: Rule, today: string): boolean {
  return checkedOn === null || daysBetween(checkedOn, today) > ruleFreshDays;
}

function inForce({ enabled, from, until }: Rule, today: string): boolean {
  return enabled && (from ?? today) <= today && today <= (until ?? today);
}

function among<T>(allowed: readonly T[] | undefined, value: T | undefined): boolean {
  return !allowed?.length || (value !== undefined && allowed.includes(value));
}

function holds(when: Conditions, situation: Situation, { carrier, loanMonths }: Application, today: string): boolean {
  // Carriers look at the permitted stay. A departure stands in for it only while the visa's end is unknown.
  const stayEnds = situation.visaExpiry ?? situation.departure;
  const stayDays = stayEnds ? daysBetween(today, stayEnds) : Infinity;
  const { number, currentCarrier } = situation;
  const secondLine = number !== 'keep' && !!currentCarrier && carrierKey(currentCarrier) === carrierKey(carrier);
  return (
    among(when.ids, situation.id) &&
    among(when.visas, situation.visa) &&
    (!when.noPayment || situation.payment === false) &&
    (!when.minor || situation.adult === false) &&
    (!when.hasLineThere || secondLine) &&
    stayDays <= (when.stayDaysAtMost ?? Infinity) &&
    loanMonths > (when.loanMonthsAbove ?? -1) &&
    (!when.stayUnderLoan || stayDays < when.stayUnderLoan.daysPerMonth * loanMonths + when.stayUnderLoan.extraDays)
  );
}

/** The worst verdict among the rules that apply. Instalments need postpaid, so its rules apply to them too. */
export function assess(
  rules: readonly Rule[],
  situation: Situation,
  application: Application,
  today: string,
): Assessment {
  const { service, carrier } = application;
  const matching = rules.filter(
    (rule) =>
      (rule.subject === service || (rule.subject === 'postpaid' && service === 'instalments')) &&
      inForce(rule, today) &&
      among(rule.carriers.map(carrierKey), carrierKey(carrier)) &&
      holds(rule.when, situation, application, today),
  );
  const applying = matching.filter(({ id }) => !matching.some((other) => other.overrides === id && other.id !== id));
  const verdict = verdicts.findLast((worst) => applying.some((rule) => rule.verdict === worst)) ?? 'ask';
  const reasons = applying.filter((rule) => rule.verdict === verdict);
  return {
    verdict,
    reasons,
    bring: [...new Set(applying.flatMap((rule) => rule.bring))],
    fallbacks: [...new Set(reasons.flatMap((rule) => rule.fallback ?? []))],
  };
}

/** The rules that say no line can be activated at this hour of a day in Seoul. */
export function closedNow(rules: readonly Rule[], today: string, hour: number): Rule[] {
  return rules.filter(
    (rule) =>
      rule.subject === 'activation' &&
      rule.verdict !== 'likely' &&
      inForce(rule, today) &&
      hour >= (rule.when.fromHour ?? 0) &&
      among(rule.when.weekdays, weekdayOf(today)),
  );
}

export interface Finding extends Assessment {
  services: Service[];
  /** None: it is the same at every carrier. */
  carriers: string[];
}

const answerOf = ({ verdict, reasons, bring }: Assessment) =>
  [verdict, ...reasons.map(({ id }) => id), ...bring].join();

/** Every service at every carrier. Carriers that answer alike are taken together, and then services that do. */
export function survey(
  rules: readonly Rule[],
  situation: Situation,
  carriers: readonly string[],
  loanMonths: number,
  today: string,
): Finding[] {
  const named = new Map(
    [...rules.flatMap((rule) => rule.carriers), ...carriers].map((name) => [carrierKey(name), name]),
  );
  const findings = new Map<string, Finding>();
  for (const service of services) {
    const answers = (named.size > 0 ? [...named.values()] : ['']).map((carrier) => {
      const application = { service, carrier, loanMonths: service === 'instalments' ? loanMonths : 0 };
      return { carrier, assessment: assess(rules, situation, application, today) };
    });
    const groups = Map.groupBy(answers, ({ assessment }) => answerOf(assessment));
    for (const [answer, group] of groups) {
      const at = groups.size === 1 ? [] : group.map(({ carrier }) => carrier);
      const key = `${answer}@${at.join()}`;
      findings.set(key, {
        ...group[0]!.assessment,
        carriers: at,
        services: [...(findings.get(key)?.services ?? []), service],
      });
    }
  }
  return [...findings.values()].sort((a, b) => verdicts.indexOf(a.verdict) - verdicts.indexOf(b.verdict));
}
