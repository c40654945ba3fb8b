/** A browser may read the contents some time after the click. */
const KEPT_MS = 60_000;

export function download(fileName: string, contents: string | Uint8Array): void {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(new Blob([contents.slice()]));
  link.download = fileName;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), KEPT_MS);
}
