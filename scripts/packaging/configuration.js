import { dirname } from 'node:path';

/**
 * @param {{ output: string, electron: { executable: string, version: string }, isThisSystem: boolean }} options
 * @returns {import('electron-builder').Configuration}
 */
export function configure({ output, electron, isThisSystem }) {
  const icon = 'resources/icons/icon.png';
  return {
    appId: 'app.changgu',
    directories: { output },
    electronVersion: electron.version,
    // The Electron that the tests ran on. For another system, electron-builder fetches the same version.
    ...(isThisSystem && process.platform === 'linux' && { electronDist: dirname(electron.executable) }),
    // better-sqlite3 brings N-API binaries for every system.
    npmRebuild: false,
    files: [
      'out/**',
      'resources/**',
      '!**/*.map',
      '!node_modules/better-sqlite3/{deps,src,build}/**',
      '!node_modules/pdf-lib/{es,src,ts3.4}/**',
    ],
    asarUnpack: ['**/*.node'],
    extraFiles: ['LICENSES.md'],
    electronFuses: {
      runAsNode: false,
      enableNodeOptionsEnvironmentVariable: false,
      enableNodeCliInspectArguments: false,
      enableEmbeddedAsarIntegrityValidation: true,
      onlyLoadAppFromAsar: true,
      grantFileProtocolExtraPrivileges: false,
      resetAdHocDarwinSignature: true,
    },
    linux: {
      target: 'dir',
      executableName: 'changgu-app',
      icon,
      extraFiles: [{ from: 'resources/linux/changgu', to: 'changgu' }],
    },
    win: { target: 'nsis', icon },
    // A desk outlives the program: uninstalling never takes its data.
    nsis: { oneClick: false, allowToChangeInstallationDirectory: true, deleteAppDataOnUninstall: false },
    mac: { target: 'dmg', icon, category: 'public.app-category.business', hardenedRuntime: true },
  };
}
