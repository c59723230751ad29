// make-desk.ts FOLDER empty|sample. Playwright runs on a Node.js that cannot load SQLite, so it starts this.
import { openDesk } from './desk.ts';

const [folder, content] = process.argv.slice(2);
await (await openDesk({ folder, sample: content === 'sample' })).close();
