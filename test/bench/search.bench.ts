// Speed at 100,000 titles beside Meilisearch and MiniSearch; or, with --data DIR, how well search ranks.
import { data } from '#test/support/bench.ts';

await import(data ? './search-quality.ts' : './search-speed.ts');
