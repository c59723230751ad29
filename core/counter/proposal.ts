// An offer from a price sheet, with the choices that turn it into a deal.
import { z } from 'zod';
import type { Day } from '../calendar.ts';
import { type AddOn, isSimOnly, Offer, OfferTerms } from '../catalog/offer.ts';
import { type Failure, Refusal } from '../refusal.ts';
import {
  benefits,
  type Deal,
  dealSchema,
  type Line,
  lineSchema,
  maxAmount,
  maxLines,
  maxMonths,
} from './pricing/deal.ts';
import { figuresOf, figuresSchema } from './pricing/figures.ts';
import { type DatedTerms, type Terms, termsOn } from './pricing/terms.ts';
import type { Situation } from './situation.ts';

export const maxProposals = 3;

/** The period that offers are compared over for a customer who has no plan to leave. */
export const openStayMonths = 24;

export const usualMonths = 24;

/** A surcharge and the two lines of an old contract are added to these. */
export const maxOwnLines = maxLines - 3;

const months = z.int().min(0).max(maxMonths);
const won = z.int().min(0).max(maxAmount);

export const proposalSchema = z.object({
  /** A copy, in which staff fill the blanks and change the shop subsidy. */
  offer: Offer,
  benefit: z.enum(benefits),
  contractMonths: months,
  instalmentMonths: months,
  upfront: won,
  lines: z.array(lineSchema).max(maxOwnLines),
  /** The cheapest plan that the same device is sold with. */
  lowerPlan: z.object({ name: z.string(), carrierSubsidy: won }).optional(),
});

export type Proposal = z.output<typeof proposalSchema>;
export type Choice = Pick<Proposal, 'benefit' | 'contractMonths'>;

/** All that a customer may know of a proposal. It names neither the dealer nor anything the shop earns. */
export const pricedSchema = z.object({
  offer: OfferTerms.pick({ carrier: true, model: true, storage: true, plan: true, signup: true, data: true }).partial({
    signup: true,
  }),
  lowerPlan: z.string().optional(),
  deal: dealSchema,
  figures: figuresSchema,
});

export type Priced = z.output<typeof pricedSchema>;

/** The ways in which an offer can be signed. */
export function choicesFor(offer: Offer, terms: Terms): [Choice, ...Choice[]] {
  if (offer.billing === 'prepaid') return [{ benefit: 'none', contractMonths: 0 }];

  const choices: Choice[] = [];
  if (!isSimOnly(offer) && offer.carrierSubsidy)
    choices.push({ benefit: 'device-subsidy', contractMonths: usualMonths });
  if ((offer.contractDiscount ?? terms.planDiscountPercent) > 0) {
    choices.push({ benefit: 'plan-discount', contractMonths: 24 }, { benefit: 'plan-discount', contractMonths: 12 });
  }
  // A shop gives its subsidy only with a contract.
  const plain: Choice = { benefit: 'none', contractMonths: (offer.shopSubsidy ?? 0) > 0 ? usualMonths : 0 };
  if (isSimOnly(offer)) return [plain, ...choices];
  const [first = plain, ...rest] = choices;
  return [first, ...rest];
}

export function lineOf(line: Pick<Line, 'kind' | 'amount' | 'period'> & Partial<Line>): Line {
  return { name: '', penalty: 0, condition: '', ...line };
}

export function addOnLine({ name, amount, period, keepMonths, penalty }: AddOn): Line {
  const kept = period === 'monthly' && keepMonths > 0 && { months: keepMonths, penalty };
  return lineOf({ kind: 'add-on', name, amount, period: period === 'once' ? 'today' : 'monthly', ...kept });
}

export function propose(offer: Offer, choice: Choice, onInstalments = true): Proposal {
  const prepaid = offer.billing === 'prepaid';
  return {
    offer,
    benefit: choice.benefit,
    contractMonths: choice.contractMonths,
    instalmentMonths: onInstalments && !prepaid && !isSimOnly(offer) ? usualMonths : 0,
    upfront: 0,
    lines: offer.simFee
      ? [lineOf({ kind: 'sim', amount: offer.simFee, period: prepaid ? 'today' : 'first-bill' })]
      : [],
  };
}

export type SheetAmount = 'price' | 'monthlyFee' | 'carrierSubsidy' | 'shopSubsidy';

/** The amounts that the sheet left blank and the deal depends on. A blank is unknown, never zero. */
export function blanksOf({ offer, benefit }: Proposal): SheetAmount[] {
  const needed: SheetAmount[] = isSimOnly(offer) ? ['monthlyFee'] : ['price', 'monthlyFee', 'shopSubsidy'];
  if (benefit === 'device-subsidy') needed.push('carrierSubsidy');
  return needed.filter((amount) => offer[amount] === null);
}

function oldContractLines({ oldLoanMonthly, oldLoanMonths, oldClawback }: Situation): Line[] {
  const lines: Line[] = [];
  if (oldLoanMonthly && oldLoanMonths) {
    lines.push(lineOf({ kind: 'old-loan', amount: oldLoanMonthly, period: 'monthly', months: oldLoanMonths }));
  }
  if (oldClawback) lines.push(lineOf({ kind: 'old-contract', amount: oldClawback, period: 'first-bill' }));
  return lines;
}

/** A subsidy that is not known is not given. `blanksOf` keeps such a deal from being issued. */
export function dealOf(proposal: Proposal, situation: Situation, activation: Day): Deal {
  const { offer, benefit, contractMonths, instalmentMonths, upfront } = proposal;
  if (offer.monthlyFee === null || (offer.price === null && !isSimOnly(offer)))
    throw new Refusal('counter.blankAmount');
  const shopSubsidy = offer.shopSubsidy ?? 0;
  // Sheets write a surcharge as a negative subsidy. The customer is told it by its own name.
  const surcharge = shopSubsidy < 0 ? [lineOf({ kind: 'surcharge', amount: -shopSubsidy, period: 'today' })] : [];
  return {
    device: isSimOnly(offer)
      ? undefined
      : {
          price: offer.price ?? 0,
          carrierSubsidy: offer.carrierSubsidy ?? 0,
          shopSubsidy: Math.max(0, shopSubsidy),
          upfront,
        },
    instalmentMonths,
    plan: {
      monthlyFee: offer.monthlyFee,
      contractDiscount: offer.contractDiscount ?? undefined,
      prepaid: offer.billing === 'prepaid',
    },
    benefit,
    contractMonths,
    lines: [...proposal.lines, ...surcharge, ...oldContractLines(situation)],
    lowerPlanSubsidy: proposal.lowerPlan?.carrierSubsidy,
    activation,
    departure: situation.departure ?? undefined,
  };
}

export interface Setting {
  situation: Situation;
  activation: Day;
  terms: readonly DatedTerms[];
}

export function price(proposal: Proposal, { situation, activation, terms }: Setting): Priced {
  const { carrier, model, storage, plan, signup, data } = proposal.offer;
  const deal = dealOf(proposal, situation, activation);
  return {
    offer: { carrier, model, storage, plan, signup, data },
    lowerPlan: proposal.lowerPlan?.name,
    deal,
    figures: figuresOf(deal, termsOn(terms, carrier, activation), openStayMonths),
  };
}

/** For amounts that are still being typed, where a refusal is something to show beside them. */
export function tryPrice(proposal: Proposal, setting: Setting): { priced?: Priced; failure?: Failure } {
  try {
    return { priced: price(proposal, setting) };
  } catch (error) {
    if (error instanceof Refusal) return { failure: error };
    throw error;
  }
}

/** The same offer signed the cheapest way with another benefit, if it can be. */
export function otherBenefit(proposal: Proposal, setting: Setting): Proposal[] {
  return choicesFor(proposal.offer, termsOn(setting.terms, proposal.offer.carrier, setting.activation))
    .filter(({ benefit }) => benefit !== proposal.benefit)
    .map((choice) => ({ ...proposal, ...choice }))
    .map((other) => ({ other, total: tryPrice(other, setting).priced?.figures.total ?? Number.MAX_VALUE }))
    .sort((a, b) => a.total - b.total)
    .slice(0, 1)
    .map(({ other }) => other);
}

/** Which costs least over the stay, or -1 where there is nothing to compare or no single winner. */
export function cheapestOf(offers: readonly (Priced | undefined)[]): number {
  const totals = offers.map((priced) => priced?.figures.total ?? Infinity);
  const least = Math.min(...totals);
  const contested = totals.filter(Number.isFinite).length > 1 && totals.indexOf(least) === totals.lastIndexOf(least);
  return contested ? totals.indexOf(least) : -1;
}
