// Orders offers by what each would cost this customer from today until they have left.
import { isSimOnly, type Offer } from '../catalog/offer.ts';
import { Refusal } from '../refusal.ts';
import { type Application, assess } from './eligibility/assess.ts';
import type { Rule, Service, Verdict } from './eligibility/rule.ts';
import { agreementOf, costOfStay, exitOf, normalMonth } from './pricing/agreement.ts';
import { plannedStay } from './pricing/figures.ts';
import { firstMonthShare, stayFor } from './pricing/stay.ts';
import { carrierKey, type Terms, termsOn } from './pricing/terms.ts';
import {
  type Choice,
  choicesFor,
  dealOf,
  openStayMonths,
  type Proposal,
  propose,
  type Setting,
  usualMonths,
} from './proposal.ts';
import type { Situation } from './situation.ts';

type Misfit = 'over-budget' | 'little-data' | 'unpriced';

export interface Ranked {
  /** The cheapest way to sign the offer. */
  proposal: Proposal;
  /** Infinite for an offer that cannot be priced as the sheet has it. */
  total: number;
  monthly: number;
  /** The cost of leaving, which the total includes, where it is more than the last bill. */
  leaving: number;
  /** The best way to sign it with the other benefit. */
  runnerUp?: Choice & { total: number };
  verdict: Verdict;
  misfits: Misfit[];
}

export function applicationOf({ offer, instalmentMonths }: Proposal): Application {
  const service = offer.billing === 'prepaid' ? 'prepaid' : instalmentMonths > 0 ? 'instalments' : 'postpaid';
  return { service, carrier: offer.carrier, loanMonths: instalmentMonths };
}

function isAskedFor(offer: Offer, { wants, number, currentCarrier }: Situation): boolean {
  if (wants && isSimOnly(offer) !== (wants === 'sim')) return false;
  if (number !== 'keep') return !number || offer.signup === 'new';
  if (!currentCarrier) return offer.signup !== 'new';
  return offer.signup === (carrierKey(offer.carrier) === carrierKey(currentCarrier) ? 'upgrade' : 'port');
}

function hasTooLittleData({ data }: Offer, { dataGb }: Situation): boolean {
  return dataGb !== undefined && typeof data === 'number' && data < (dataGb ?? Infinity);
}

const tierOf = ({ verdict, misfits }: Ranked) => (verdict === 'no' ? 2 : misfits.length > 0 ? 1 : 0);

/** What suits the customer, then what does not, then what they cannot sign; each by total cost. */
export function byRank(a: Ranked, b: Ranked): number {
  return tierOf(a) - tierOf(b) || (a.total === b.total ? 0 : a.total < b.total ? -1 : 1);
}

/** Returns a judge of single offers, which gives nothing for one that the customer did not ask for. */
export function judgeFor(setting: Setting, rules: readonly Rule[]): (offer: Offer) => Ranked | undefined {
  const { situation, activation } = setting;
  const stay =
    plannedStay({ activation, departure: situation.departure ?? undefined }) ??
    stayFor(openStayMonths, firstMonthShare(activation));

  const carriers = new Map<string, { terms: Terms } & Record<Service, Verdict>>();
  function policyOf(carrier: string) {
    const verdictOn = (service: Service) =>
      assess(
        rules,
        situation,
        { service, carrier, loanMonths: service === 'instalments' ? usualMonths : 0 },
        activation,
      ).verdict;
    const policy = carriers.get(carrier) ?? {
      terms: termsOn(setting.terms, carrier, activation),
      prepaid: verdictOn('prepaid'),
      postpaid: verdictOn('postpaid'),
      instalments: verdictOn('instalments'),
    };
    carriers.set(carrier, policy);
    return policy;
  }

  function cost(proposal: Proposal, terms: Terms) {
    const { offer } = proposal;
    try {
      if (offer.monthlyFee !== null && (offer.price !== null || isSimOnly(offer))) {
        const agreement = agreementOf(dealOf(proposal, situation, activation), terms);
        return { proposal, total: costOfStay(agreement, stay), agreement };
      }
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
    }
    return { proposal, total: Infinity };
  }

  return (offer) => {
    if (!isAskedFor(offer, situation)) return undefined;
    const policy = policyOf(offer.carrier);
    const onInstalments = policy.instalments !== 'no' || policy.postpaid === 'no';
    const costs = choicesFor(offer, policy.terms).map((choice) =>
      cost(propose(offer, choice, onInstalments), policy.terms),
    );
    const cheaper = (a: (typeof costs)[number], b: (typeof costs)[number]) => (b.total < a.total ? b : a);
    const { proposal, total, agreement } = costs.reduce(cheaper);
    const monthly = agreement ? normalMonth(agreement) : 0;
    const exit = agreement && situation.departure ? exitOf(agreement, stay) : undefined;
    const others = costs.filter((other) => other.proposal.benefit !== proposal.benefit && other.total < Infinity);
    const other = others.length > 0 ? others.reduce(cheaper) : undefined;

    const misfits: Misfit[] = [];
    if (total === Infinity) misfits.push('unpriced');
    if (monthly > (situation.budget ?? Infinity)) misfits.push('over-budget');
    if (hasTooLittleData(offer, situation)) misfits.push('little-data');
    return {
      proposal,
      total,
      monthly,
      leaving: exit && exit.total > exit.lastBill ? exit.total : 0,
      runnerUp: other && {
        benefit: other.proposal.benefit,
        contractMonths: other.proposal.contractMonths,
        total: other.total,
      },
      verdict: policy[applicationOf(proposal).service],
      misfits,
    };
  };
}
