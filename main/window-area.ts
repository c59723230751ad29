// The operations that need Electron. They join the same table as the domain's, under the same checks.
import { writeFile } from 'node:fs/promises';
import { basename, extname, join } from 'node:path';
import { app, type BrowserWindow, dialog, shell } from 'electron';
import { z } from 'zod';
import { area, type TableOf } from '#core/area.ts';
import { customerScreen } from '#core/customer-view.ts';
import { languageCode } from '#core/language/language.ts';
import { file, nothing, operation, standalone } from '#core/operation.ts';
import type { Notice } from '../preload/bridge.ts';
import { setMenus } from './menu.ts';
import { printSheets } from './printing.ts';
import type { Tasks } from './tasks.ts';
import type { CustomerWindow } from './windows/customer.ts';

export interface Windows {
  staff: BrowserWindow;
  customer: CustomerWindow;
  tasks: Tasks;
  /** The paths that a person has chosen in a dialog. */
  chosen: Set<unknown>;
  tell(notice: Notice): void;
}

const pathRequest = z.object({ to: z.enum(['open', 'save', 'folder']), name: z.string().default('') });

export function windowArea({ staff, customer, tasks, chosen, tell }: Windows) {
  async function choosePath({ to, name }: z.output<typeof pathRequest>): Promise<string | null> {
    if (to !== 'save') {
      const properties = to === 'open' ? (['openFile'] as const) : (['openDirectory', 'createDirectory'] as const);
      return (await dialog.showOpenDialog(staff, { properties: [...properties] })).filePaths[0] ?? null;
    }
    const extension = extname(name).slice(1);
    const { filePath } = await dialog.showSaveDialog(staff, {
      defaultPath: join(app.getPath('documents'), basename(name)),
      filters: extension ? [{ name: extension.toUpperCase(), extensions: [extension] }] : [],
      properties: ['showOverwriteConfirmation'],
    });
    return filePath || null;
  }

  return area({
    name: 'window',
    operations: {
      /** Gives a path that an operation's `paths` will accept, or null if the person declined. */
      choosePath: standalone({
        input: pathRequest,
        async run(request) {
          const path = await choosePath(request);
          if (path) chosen.add(path);
          return path;
        },
      }),

      saveFile: standalone({
        input: file,
        async run({ name, bytes }) {
          const path = await choosePath({ to: 'save', name });
          if (path) await writeFile(path, bytes);
          return path && basename(path);
        },
      }),

      print: operation({
        input: z.object({ dialog: z.boolean() }),
        permission: 'signedIn',
        run: (options) => printSheets(staff.webContents, options.dialog),
      }),

      openLink: operation({
        input: z.object({ url: z.url({ protocol: /^(https?|mailto|tel)$/ }) }),
        permission: 'signedIn',
        run: ({ url }) => shell.openExternal(url),
      }),

      showCustomer: operation({ input: customerScreen, permission: 'signedIn', run: (next) => customer.show(next) }),

      /** Chromium's own list leaves out the languages that it has no translation for. */
      systemLanguages: standalone({ input: nothing, run: () => app.getPreferredSystemLanguages() }),

      swap: standalone({ input: nothing, run: () => customer.swap() }),

      cancel: standalone({ input: z.object({ id: z.number() }), run: ({ id }) => tasks.cancel(id) }),

      setMenus: standalone({
        input: z.object({ language: languageCode }),
        run: ({ language }, { languages }) =>
          setMenus(staff, languages.t(language, 'common'), (action) => tell({ type: 'menu', action })),
      }),
    },
  });
}

export type WindowOperations = TableOf<ReturnType<typeof windowArea>>;
