import type { Diagnostic } from '../protocol/diagnostic';
import { SourceFile } from '../syntax/source-file';

// The BOM is kept, so that a rewritten file keeps it too.
const UTF8 = new TextDecoder('utf-8', { ignoreBOM: true, fatal: true });

export function unreadable(file: SourceFile, summary: string, detail: string, at = 0): Diagnostic {
  return { ...file.diagnose({ start: at, end: at }, 'error', summary, detail), hidesReferences: true };
}

function looksLikeUtf16([first, second]: Uint8Array): boolean {
  return (first === 0xff && second === 0xfe) || (first === 0xfe && second === 0xff) || first === 0 || second === 0;
}

/** Bytes as text, or the reason that Terraform would not read them either. */
export function decodeFile(path: string, bytes: Uint8Array): SourceFile | Diagnostic {
  if (looksLikeUtf16(bytes)) {
    const detail = 'Terraform reads only UTF-8. Save the file as UTF-8; ">" in Windows PowerShell writes UTF-16.';
    return unreadable(new SourceFile(path, ''), 'File is UTF-16', detail);
  }
  let file: SourceFile;
  try {
    file = new SourceFile(path, UTF8.decode(bytes));
  } catch {
    const lossy = new SourceFile(path, new TextDecoder().decode(bytes));
    const detail = 'This line has a character in another encoding, such as Windows-1252. Save the file as UTF-8.';
    return unreadable(lossy, 'File is not UTF-8', detail, Math.max(0, lossy.text.indexOf('\ufffd')));
  }
  if (file.text.startsWith('version https://git-lfs.')) {
    return unreadable(file, 'File is a Git LFS pointer', 'Its content was never downloaded. Run "git lfs pull".');
  }
  return file;
}
