import type { TFunction } from 'i18next';
import type { PdfDocument } from '../pdf/document.ts';

interface Issue {
  recoveryKey: string;
  name: string;
  at: number;
  language: string;
}

/** The page that an owner prints and locks away. */
export function recoverySheet({ recoveryKey, name, at, language }: Issue, t: TFunction<'accounts'>): PdfDocument {
  const title = `Changgu · ${t('key.title')}`;
  return {
    title,
    lang: language,
    size: 11,
    pageNumbers: false,
    content: [
      { type: 'text', content: title, size: 22, bold: true },
      { type: 'text', content: t('key.issued', { name, at }), color: '#616c7b', before: 4 },
      {
        type: 'box',
        before: 24,
        after: 24,
        padding: [28, 8],
        radius: 8,
        border: '#1b212b',
        content: { type: 'text', content: recoveryKey, size: 18, bold: true, tabular: true, align: 'center' },
      },
      { type: 'list', gap: 8, items: [t('key.why'), t('key.how', { link: t('recover.link') }), t('key.keep')] },
    ],
  };
}
