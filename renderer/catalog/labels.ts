import { useTranslation } from 'react-i18next';
import { BY_HAND, MAIN_SOURCE, type OfferTerms } from '#core/catalog/offer.ts';

export function useLabels() {
  const { t } = useTranslation('catalog');
  const device = ({ model, storage }: OfferTerms) => (model ? `${model} ${storage}`.trim() : t('simOnly'));
  return {
    device,
    offer: (offer: OfferTerms) => [offer.carrier, device(offer), offer.plan, t(`signups.${offer.signup}`)].join(' · '),
    source: (name: string) => (name === MAIN_SOURCE ? t('ownSheet') : name === BY_HAND ? t('byHand') : name),
  };
}
