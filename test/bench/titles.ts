/** Marketplace titles and queries for them, the same for a given seed. Words follow Zipf's law, as real ones do. */

const COMMON = {
  ko: '팝니다 중고 삼성 아이폰 냉장고 자전거 책상 의자 세탁기 노트북 원룸 급처 새상품 직거래 강남역 홍대 택배 가능 전자레인지 침대 겨울 패딩 한국어 교재',
  en: 'for sale used new samsung iphone fridge bike desk chair laptop room cheap free moving with charger winter jacket korean books seoul pickup only',
  'zh-Hans': '出售 二手 全新 苹果 手机 冰箱 自行车 书桌 椅子 电脑 转租 便宜 首尔 自取 韩语 教材 冬季 外套',
  vi: 'bán cũ mới điện thoại tủ lạnh xe đạp bàn ghế máy tính phòng giá rẻ sách tiếng hàn áo khoác',
  ru: 'продам новый телефон холодильник велосипед стол стул ноутбук комната недорого учебник корейского куртка зимняя самовывоз',
};

const range = (first: number, count: number, step = 1) =>
  Array.from({ length: count }, (_, at) => String.fromCharCode(first + at * step));
const syllables = (consonants: string, vowels: string) =>
  [...consonants].flatMap((one) => [...vowels].map((other) => one + other));

const SYLLABLES = {
  ko: range(0xac00, 790, 14),
  en: syllables('bcdfghklmnprstvw', 'aeiou'),
  'zh-Hans': range(0x4e00, 2000, 3),
  vi: syllables('bcdđghklmnstvx', 'aáàăâeêioôơuư'),
  ru: syllables('бвгдзклмнпрстш', 'аеиоуы'),
};

const LANGUAGES = ['ko', 'ko', 'ko', 'ko', 'en', 'en', 'en', 'zh-Hans', 'vi', 'ru'] as const;
const WORDS_PER_LANGUAGE = 10_000;

export function titlesAndQueries(titleCount: number, queryCount: number, seed: number) {
  let state = seed;
  const random = () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
  const below = (limit: number) => Math.floor(random() * limit);
  const zipf = <T>(items: readonly T[]) => items[Math.floor(items.length ** random()) - 1]!;

  const words = new Map(
    [...new Set(LANGUAGES)].map((language) => {
      const invent = () =>
        Array.from(
          { length: 2 + below(language === 'zh-Hans' ? 1 : 3) },
          () => SYLLABLES[language][below(SYLLABLES[language].length)],
        ).join('');
      return [language, [...COMMON[language].split(' '), ...Array.from({ length: WORDS_PER_LANGUAGE }, invent)]];
    }),
  );
  const drawn = Array.from({ length: titleCount }, () => {
    const language = LANGUAGES[below(LANGUAGES.length)]!;
    return { language, words: [...new Set(Array.from({ length: 3 + below(6) }, () => zipf(words.get(language)!)))] };
  });

  // One to three words of some title. Every fifth query is unfinished, and every tenth has a slip.
  const queries = Array.from({ length: queryCount }, (_, at) => {
    const { language, words: all } = drawn[below(drawn.length)]!;
    const start = below(all.length);
    const text = all.slice(start, start + 1 + below(3)).join(' ');
    if (at % 5 === 0 && text.length > 2) return { language, text: text.slice(0, -1) };
    if (at % 10 === 1 && text.length > 4)
      return { language, text: text.slice(0, 2) + text[3] + text[2] + text.slice(4) };
    return { language, text };
  });
  return {
    titles: drawn.map(({ language, words: all }) => ({ language, text: all.join(language === 'zh-Hans' ? '' : ' ') })),
    queries,
  };
}
