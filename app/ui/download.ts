export function download(fileName: string, contents: string | Uint8Array): void {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(new Blob([contents.slice()]));
  link.download = fileName;
  link.click();
  URL.revokeObjectURL(link.href);
}
