import { pageBreak, text } from '../../pdf/blocks.ts';
import { type Content, mm, type PdfDocument } from '../../pdf/document.ts';
import { essaysIn, hasResume, type Part, type TemplateName } from '../application.ts';
import type { Essay } from '../essays.ts';
import { cvHeading, cvResume } from './cv.ts';
import { formQuestion, formResume, formTitle, labelledGrid } from './form.ts';
import { modernHeading, modernResume } from './modern.ts';
import { joined, MUTED, personOf, type Source } from './view.ts';

interface Template {
  resume(source: Source): Content;
  essayHead(title: string, source: Source): Content;
  question(prompt: string, answer: Content): Content;
}

const FORM: Template = {
  resume: formResume,
  essayHead(title, source) {
    const { nameSpan, applyingFor } = personOf(source);
    const { field, print } = source.words;
    return [
      formTitle(title),
      labelledGrid([
        [
          [field.name, nameSpan],
          [print.applyingFor, applyingFor],
        ],
      ]),
    ];
  },
  question: formQuestion,
};

function plainEssayHead(title: string, source: Source): Content {
  const { nameSpan, applyingFor } = personOf(source);
  return [
    text(title, { size: 22, bold: true }),
    text([nameSpan, applyingFor && ` · ${applyingFor}`], { color: MUTED, size: 10.5 }),
  ];
}

const BY_NAME: Record<TemplateName, Template> = {
  standard: FORM,
  blind: FORM,
  modern: {
    resume: modernResume,
    essayHead: plainEssayHead,
    question: (prompt, answer) => [modernHeading(prompt), answer],
  },
  english: { resume: cvResume, essayHead: plainEssayHead, question: (prompt, answer) => [cvHeading(prompt), answer] },
};

function essayPages(essay: Essay, source: Source): Content {
  const template = BY_NAME[source.application.template];
  return [
    template.essayHead(source.words.essay[essay], source),
    source.application[essay].map(({ prompt, answer }, index) =>
      template.question(`${index + 1}. ${prompt}`, text(answer.trim(), { size: 10, lineHeight: 1.7, field: prompt })),
    ),
  ];
}

/** The résumé, an essay, or all of them in one file, each starting on a new page. */
export function composeDocument(source: Source, part: Part): PdfDocument {
  const { application, words } = source;
  const { name } = personOf(source);
  const pieces = essaysIn(application, part).map((essay) => ({
    title: words.essay[essay],
    content: essayPages(essay, source),
  }));
  if (hasResume(part))
    pieces.unshift({ title: words.print.resume, content: BY_NAME[application.template].resume(source) });
  return {
    title: joined([name, ...pieces.map(({ title }) => title), application.recipient], ' '),
    lang: application.language,
    size: 9.5,
    margin: [mm(17), mm(18), mm(19), mm(18)],
    footer: name,
    content: pieces.map(({ content }, index) => [index > 0 && pageBreak, content]),
  };
}
