import { download } from './download';
import { showToast } from './toast';

/** Where the browser allows no copying, it is saved as `fileName`. */
export async function copyMarkdown(text: string, fileName: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    showToast({ tone: 'good', text: 'Copied as Markdown, ready for a pull request.' });
  } catch {
    download(fileName, new Blob([text], { type: 'text/markdown' }));
    showToast({ text: 'The browser did not allow copying, so the Markdown was saved as a file.' });
  }
}
