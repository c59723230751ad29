import type { Day } from '../../calendar.ts';
import { box, checkbox, text } from '../../pdf/blocks.ts';
import type { PdfDocument } from '../../pdf/document.ts';
import { reasonOf } from '../breakdown.ts';
import type { Finding } from '../eligibility/assess.ts';
import type { Shop } from '../quote.ts';
import { type Bilingual, ink } from './bilingual.ts';

function finding({ services, carriers, verdict, reasons, bring, fallbacks }: Finding, page: Bilingual) {
  const title = page.say(
    (t) => `${services.map((service) => t(`services.${service}`)).join(' · ')}: ${t(`verdicts.${verdict}`)}`,
    '  ',
    9,
  );
  return box(
    [
      text(title, { size: 12, bold: true }),
      carriers.length > 0 && text(carriers.join(', '), { bold: true, color: ink.accent }),
      reasons.map((rule) => page.stacked((t, language) => reasonOf(rule, t, language).value)),
      fallbacks.map((fallback) => text(page.say((t) => t(`fallbacks.${fallback}`)))),
      bring.map((paper) => checkbox(text(page.say((t) => t(`papers.${paper}`), '  ', 8.5)), { size: 11 })),
    ],
    { border: ink.line, radius: 8, padding: 12, gap: 5, keepTogether: true },
  );
}

/** What the customer can probably get, and the papers to come back with. */
export function bringSheet(findings: Finding[], shop: Shop, today: Day, page: Bilingual): PdfDocument {
  return page.document(
    (t) => t('bring'),
    shop,
    [() => page.formats.day(today)],
    [...findings.map((each) => finding(each, page)), page.notice(page.stacked((t) => t('onlyCarrierApproves')))],
  );
}
