import type { WebContents } from 'electron';
import { Refusal } from '#core/refusal.ts';

/**
 * Prints the sheets that the window has laid out (renderer/pdf/output.ts). False if the person declined.
 * The settings are the same with and without the dialog, where a printer's own would give Letter, or margins.
 */
export async function printSheets(contents: WebContents, dialog: boolean): Promise<boolean> {
  if (!dialog && (await contents.getPrintersAsync()).length === 0) throw new Refusal('pdf.noPrinter');
  const settings = { pageSize: 'A4', margins: { marginType: 'none' }, landscape: false, scaleFactor: 100 } as const;
  return new Promise((resolve, reject) => {
    contents.print({ ...settings, silent: !dialog }, (printed, reason) => {
      if (printed || /cancel/i.test(reason)) resolve(printed);
      else reject(new Refusal('pdf.notPrinted', { reason }));
    });
  });
}
