// A two-page Korean résumé whose every paragraph is written anew each round.
import { Languages } from '#core/language/languages.ts';
import { applicationIn } from '#core/students/application.ts';
import { documentOf } from '#core/students/documents.ts';
import { profileSchema } from '#core/students/profile.ts';
import { fullProfile } from '#test/support/students.ts';

const NOUNS =
  `고객 상담 주문 선적 일정 재고 매장 통역 번역 서류 계약 견적 시장 조사 제품 품질 교육 발표 회의 보고서 자료 분석 예산 정산 행사 기획
  홍보 영상 촬영 편집 설계 도면 실험 장비 안전 점검 물류 창고 배송 통관 관세 환율 거래처 바이어 전시회 박람회 신입생 동아리 봉사 축제
  연구 논문 설문 통계 개발 검증 운영 협업 갈등 해결 책임 약속 목표 성과 경험 도전 성장 습관 가족 고향 유학 언어 문화 친구 선배 교수님`.split(
    /\s+/,
  );
const PARTICLES = ['', '의', '에서', '에', '부터', '까지', '도', '만', '마다', '처럼', '보다', '에는'];
const VERBS = '담당 관리 개선 준비 작성 진행 지원 정리 확인 제안 완료 학습 수행 조율 안내'.split(' ');
const ENDINGS = ['했습니다.', '하였고,', '하면서', '하겠습니다.', '하며', '했으며,'];

const any = (choices) => choices[Math.floor(Math.random() * choices.length)];

export const usualWord = (place) => (place % 5 === 4 ? any(VERBS) + any(ENDINGS) : any(NOUNS) + any(PARTICLES));

/** Nearly never met before, so no cache of shaped words can help. */
export const unseenWord = () => Array.from({ length: 4 }, () => any(any(NOUNS))).join('');

const languages = new Languages();
const base = profileSchema.parse(fullProfile());

export function changedProfile(word = usualWord) {
  const prose = (length) => Array.from({ length }, (_, place) => word(place)).join(' ');
  const year = (index) => ({ startDate: `${2020 + index}-03`, endDate: `${2020 + index}-12` });
  return {
    ...base,
    headline: prose(5),
    summary: prose(60),
    education: base.education.map((entry) => ({ ...entry, area: prose(2) })),
    work: [0, 1, 2].map((index) => ({
      name: prose(1),
      position: prose(2),
      ...year(index),
      summary: prose(14),
      highlights: [prose(6), prose(6)],
    })),
    certificates: base.certificates.map((entry) => ({ ...entry, name: prose(2) })),
    volunteer: [0].map((index) => ({ organization: prose(1), position: prose(1), ...year(index), summary: prose(20) })),
    awards: base.awards.map((entry) => ({ ...entry, title: prose(2), summary: prose(10) })),
    skills: base.skills.map((entry) => ({ ...entry, keywords: [prose(2), prose(2), prose(2)] })),
  };
}

const application = applicationIn('standard');

export const resumeOf = (profile) => documentOf({ profile, application, part: 'resume' }, languages);

function plain(content) {
  if (Array.isArray(content)) return content.map(plain).filter(Boolean).join('\n');
  if (typeof content !== 'object' || !content) return content || '';
  if (content.type === 'list') return plain(content.items.map((item) => `• ${item}`));
  if (content.type === 'text')
    return [content.content]
      .flat()
      .map((span) => span.text ?? span)
      .join('');
  return plain(content.content);
}

/** The same headings and tables as plain text, for the other engines to set. Widths are points, or 0 for a share. */
export function outlineOf(document) {
  return [document.content]
    .flat(Infinity)
    .filter(Boolean)
    .map((block) => {
      if (block.type === 'text') return { heading: plain(block), size: block.size };
      if (block.type !== 'table') return { widths: [0], rows: [[plain(block)]] };
      const widths = block.widths.map((width) => (typeof width === 'number' ? width : 0));
      return { widths, header: block.header, rows: block.rows.map((row) => row.map(plain)) };
    });
}
