import { homedir } from 'node:os';
import { join } from 'node:path';

/** Where the desk lives unless `--data-dir` says otherwise. The command line has no Electron to ask. */
export function defaultDataFolder(): string {
  const { LOCALAPPDATA, XDG_DATA_HOME } = process.env;
  if (process.platform === 'win32') return join(LOCALAPPDATA ?? homedir(), 'Changgu');
  if (process.platform === 'darwin') return join(homedir(), 'Library/Application Support/Changgu');
  return join(XDG_DATA_HOME ?? join(homedir(), '.local/share'), 'changgu');
}
