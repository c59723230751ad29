import { fromMarkdown } from '#core/guides/from-markdown.ts';

export const fileOf = (name, text) => ({ name, bytes: new TextEncoder().encode(text) });

export const importGuides = (desk, ...lines) =>
  desk.call('guides.import', { file: fileOf('guides.jsonl', lines.map((line) => JSON.stringify(line)).join('\n')) });

export const typeDraft = (desk, slug, language, title, markdown) =>
  desk.call('guides.saveDraft', { slug, language, title, blocks: fromMarkdown(markdown) });

export async function publishText(desk, slug, language, title, markdown) {
  await typeDraft(desk, slug, language, title, markdown);
  await desk.call('guides.publish', { slug, language });
}

export const BANK = {
  slug: 'bank',
  authored: 'ko',
  category: 'money',
  title: { ko: '통장 만들기', en: 'Opening an account' },
  body: {
    ko: '**외국인등록증**을 가져가세요.\n\n- 수수료는 없습니다.\n- 은행은 4시에 닫습니다.',
    en: 'Bring your **residence card**.\n\n- There is no fee.\n- Banks close at 4.',
  },
};

/** The same source, with another closing time. */
export const LATER_HOURS = { slug: 'bank', body: { ko: BANK.body.ko.replace('4시', '5시') } };

/** A PNG of one pixel. */
export const DOT = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==',
  'base64',
);
