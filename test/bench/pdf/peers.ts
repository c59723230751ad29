// Each peer is started once and kept warm, with the same two font files. Each gives a function from an outline to a PDF.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { _electron } from 'playwright';
import { resourcePath } from '#core/resources.ts';
import { npmPeers } from '#test/support/bench.ts';
import { launchOptions } from '#test/support/window.ts';

const FONTS = {
  400: resourcePath('fonts', 'Pretendard-Regular.ttf'),
  700: resourcePath('fonts', 'Pretendard-Bold.ttf'),
};

/** The last cell of a short row covers the columns that are left. */
const spanOf = (row, column, widths) => (column === row.length - 1 ? widths.length - column : 1);

export function typst() {
  const { NodeCompiler } = npmPeers('@myriaddreamin/typst-ts-node-compiler@0.7.0')(
    '@myriaddreamin/typst-ts-node-compiler',
  );
  const compiler = NodeCompiler.create({
    fontArgs: [{ fontBlobs: Object.values(FONTS).map((path) => readFileSync(path)) }],
  });
  const quoted = JSON.stringify;
  const block = ({ heading, size, widths, header, rows }) => {
    if (heading) return `#block(sticky: true, text(size: ${size}pt, weight: "bold", ${quoted(heading)}))`;
    const columns = widths.map((width) => (width ? `${width}pt` : '1fr'));
    const head = header
      ? `table.header(${header.map((name) => `table.cell(fill: luma(238), strong(${quoted(name)}))`)}),`
      : '';
    const cells = rows.flatMap((row) =>
      row.map((cell, column) => `table.cell(colspan: ${spanOf(row, column, widths)}, ${quoted(cell)})`),
    );
    return `#table(columns: (${columns},), stroke: 0.5pt, inset: 6pt, ${head} ${cells})`;
  };
  const settings =
    '#set page(paper: "a4", margin: 18mm, numbering: "1 / 1")\n#set text(font: "Pretendard", size: 9.5pt, lang: "ko")\n';
  return {
    render: (outline) => compiler.pdf({ mainFileContent: settings + outline.map(block).join('\n') }),
    tidy: () => compiler.evictCache(10),
  };
}

export function reactPdf() {
  const require = npmPeers('@react-pdf/renderer@4.9.2', 'react@19.3.1');
  const { Document, Font, Page, renderToBuffer, Text, View } = require('@react-pdf/renderer');
  const { createElement: element } = require('react');
  Font.register({
    family: 'Pretendard',
    fonts: Object.entries(FONTS).map(([weight, src]) => ({ src, fontWeight: Number(weight) })),
  });
  Font.registerHyphenationCallback((word) => [word]);
  const row = (cells, widths, style) =>
    element(
      View,
      { wrap: false, style: { flexDirection: 'row', ...style } },
      ...cells.map((cell, column) =>
        element(
          Text,
          { style: { border: 0.5, padding: 5, ...(widths[column] ? { width: widths[column] } : { flex: 1 }) } },
          cell,
        ),
      ),
    );
  const block = ({ heading, size, widths, header, rows }) =>
    heading
      ? element(Text, { style: { fontSize: size, fontWeight: 700, marginTop: 12, marginBottom: 4 } }, heading)
      : element(
          View,
          null,
          header && row(header, widths, { fontWeight: 700, backgroundColor: '#eee' }),
          ...rows.map((cells) => row(cells, widths)),
        );
  const style = { fontFamily: 'Pretendard', fontSize: 9.5, padding: 51 };
  return {
    render: (outline) =>
      renderToBuffer(element(Document, null, element(Page, { size: 'A4', style }, ...outline.map(block)))),
  };
}

/** Electron's own Chromium, printing one hidden page that stays open. */
export async function chromium(folder) {
  const faces = Object.entries(FONTS).map(
    ([weight, path]) => `@font-face { font-family: P; font-weight: ${weight}; src: url(${pathToFileURL(path)}) }`,
  );
  const css = `${faces.join('')} @page { size: A4; margin: 18mm } body { font: 9.5pt/1.45 P; word-break: keep-all; margin: 0 }
    table { width: 100%; border-collapse: collapse; table-layout: fixed } td, th { border: .5pt solid; padding: 4.5pt 6pt; white-space: pre-line }
    th { background: #eee } h2 { margin: 12pt 0 4pt; break-after: avoid }`;
  writeFileSync(
    join(folder, 'page.html'),
    `<!doctype html><meta charset="utf-8"><style>${css}</style><body lang="ko">가<b>가</b>`,
  );
  writeFileSync(
    join(folder, 'main.cjs'),
    `const { app, BrowserWindow } = require('electron');
    app.whenReady().then(() => new BrowserWindow({ show: false, webPreferences: { backgroundThrottling: false } }).loadFile(__dirname + '/page.html'));`,
  );
  const electron = await _electron.launch(launchOptions([join(folder, 'main.cjs'), `--user-data-dir=${folder}`]));
  const page = await electron.firstWindow();
  await page.waitForFunction(() => document.body && document.fonts.status === 'loaded');
  const block = ({ heading, size, widths, header, rows }) => {
    if (heading) return `<h2 style="font-size: ${size}pt">${heading}</h2>`;
    const columns = widths.map((width) => (width ? `<col style="width: ${width}pt">` : '<col>')).join('');
    const head = header ? `<thead><tr><th>${header.join('<th>')}</thead>` : '';
    const body = rows.map(
      (row) => `<tr>${row.map((cell, column) => `<td colspan="${spanOf(row, column, widths)}">${cell}`).join('')}`,
    );
    return `<table>${columns}${head}${body.join('')}</table>`;
  };
  const print = async ({ BrowserWindow }, html) => {
    const { webContents } = BrowserWindow.getAllWindows()[0];
    await webContents.executeJavaScript(`void (document.body.innerHTML = ${JSON.stringify(html)})`);
    return (await webContents.printToPDF({ preferCSSPageSize: true, printBackground: true })).toString('base64');
  };
  return {
    render: async (outline) => Buffer.from(await electron.evaluate(print, outline.map(block).join('')), 'base64'),
    close: () => electron.close(),
  };
}
