const RESERVED_ON_WINDOWS = /^(con|prn|aux|nul|com[\d¹²³]|lpt[\d¹²³])(?=\s*(\.|$))/i;

/** Well under the 255 bytes that file systems allow, with room for a number and an extension. */
const MAX_BYTES = 180;

/** A name that Windows, macOS and Linux all accept, and that still reads as the title: `李/明` gives `李_明.pdf`. */
export function safeFileName(title: string, extension = 'pdf'): string {
  const allowed = title
    .normalize('NFC')
    .replaceAll(/\s+/g, ' ')
    .replaceAll(/[\\/:*?"<>|\p{Cc}\p{Bidi_Control}]/gu, '_');
  const { read } = new TextEncoder().encodeInto(allowed, new Uint8Array(MAX_BYTES));
  const stem = allowed.slice(0, read).replaceAll(/^[. ]+|[. ]+$/g, '');
  return `${stem.replace(RESERVED_ON_WINDOWS, '$1_') || '_'}.${extension}`;
}
