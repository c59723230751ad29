import assert from 'node:assert/strict';
import { renderPdf } from '#core/pdf/render.ts';
import { interleave, report, scaled } from '#test/support/bench.ts';
import { pdfPages } from '#test/support/pdf.ts';
import { newFolder, removeFolder } from '#test/support/scratch.ts';
import { chromium, reactPdf, typst } from './pdf/peers.ts';
import { changedProfile, outlineOf, resumeOf, unseenWord, usualWord } from './pdf/resume.ts';

const folder = newFolder();
const peers = { chromium: await chromium(folder), react: reactPdf(), typst: typst() };

/** Ours is timed from the profile, templates included. The peers are handed their content ready. */
async function race(word, names, rounds, warmUp) {
  const profiles = Array.from({ length: warmUp + rounds }, () => changedProfile(word));
  const outlines = profiles.map((profile) => outlineOf(resumeOf(profile)));
  const made = {};
  const contenders = { ours: async (round) => (made.ours = await renderPdf(resumeOf(profiles[round]))) };
  for (const name of names)
    contenders[name] = async (round) => (made[name] = await peers[name].render(outlines[round]));
  const times = await interleave(contenders, { rounds, warmUp });
  peers.typst.tidy();
  for (const [name, pdf] of Object.entries(made)) {
    const pages = pdfPages(pdf);
    assert.equal(pages.length, 2, `${name} made ${pages.length} pages`);
    assert.ok(
      pages.join('').replaceAll(' ', '').includes(profiles.at(-1).summary.replaceAll(' ', '')),
      `${name} lost text`,
    );
  }
  return { times, kilobytes: made.ours.length / 1000 };
}

try {
  const { times, kilobytes } = await race(usualWord, Object.keys(peers), scaled(50), 20);
  for (const [name, goal] of Object.entries({ chromium: 5, react: 5, typst: 2 })) {
    report({ name: `pdf-${name}`, ours: times.ours.median, peer: times[name].median, goal });
  }
  report({ name: 'pdf-size', ours: kilobytes, peer: 150, unit: 'kB', goal: 1 });

  const unseen = (await race(unseenWord, ['typst'], scaled(50), 5)).times;
  report({
    name: 'pdf-typst-unseen-words',
    ours: unseen.ours.median,
    peer: unseen.typst.median,
    note: 'no word has been shaped before',
  });
} finally {
  await peers.chromium.close();
  removeFolder(folder);
}
