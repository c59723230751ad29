import { Argument, type Command, InvalidArgumentError } from 'commander';
import { LAST_RESORT } from '#core/language/language.ts';
import type { Result, Results } from '#core/search/results.ts';
import type { Terminal } from '../terminal.ts';

const INDEXES = { guides: 'guide', listings: 'listing' };

interface Options {
  lang: string;
  limit?: number;
  batch?: string;
}

export function searchCommands(program: Command, terminal: Terminal): void {
  program
    .command('search')
    .description('find guides or listings: matches, then similar results')
    .addArgument(new Argument('<what>').choices(Object.keys(INDEXES)))
    .argument('[query...]')
    .option('--lang <code>', 'the reader’s language', LAST_RESORT)
    .option('--limit <count>', 'results for each query', positive)
    .option('--batch <file>', 'one query a line, in place of the query')
    .action(async (what: keyof typeof INDEXES, words: string[], { lang, limit, batch }: Options, command: Command) => {
      if (words.length > 0 === (batch !== undefined)) command.error('error: give either a query or --batch');
      for (const query of batch === undefined ? [words.join(' ')] : await linesOf(terminal.read(batch).bytes)) {
        const results = await terminal.call('search.find', { index: INDEXES[what], query, language: lang, limit });
        const ids = (tier: Result[]) => tier.map(({ id }) => id);
        terminal.print(
          { matches: ids(results.matches), similar: ids(results.similar), retyped: results.retyped },
          describe(query, results),
        );
      }
    });
}

function positive(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('Give a whole number above zero.');
  return Number(text);
}

/** An empty line is a query too, so that answers stay in step with the file's lines. */
async function linesOf(bytes: Uint8Array): Promise<string[]> {
  const { decodeText } = await import('#core/sheets/text.ts');
  const { text } = decodeText(bytes);
  return text === '' ? [] : text.replace(/\n$/, '').split('\n');
}

function describe(query: string, { matches, similar, retyped }: Results): string {
  const lines = (tier: Result[]) => tier.map(({ id, title }) => `  ${id}  ${title.join('')}`.replace(/\p{Cc}/gu, ' '));
  return [
    matches.length > 0 ? `Matches for “${retyped ?? query}”` : `No match for “${query}”`,
    ...lines(matches),
    ...(similar.length > 0 ? ['Similar', ...lines(similar)] : []),
  ].join('\n');
}
