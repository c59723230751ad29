// The command line's entry where Electron runs as Node.js.
import { enableCompileCache } from 'node:module';

enableCompileCache();
const { runCommand } = await import('./program.ts');

// A reader that stops early, as `head` does, is no failure.
process.stdout.on('error', () => process.exit());
process.exitCode = await runCommand(process.argv.slice(2));
