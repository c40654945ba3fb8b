import { join } from 'node:path';
import { type ListedImage, listImages } from '../../engine/driver/list-images.ts';
import { readInput, writeOutput } from '../disk.ts';
import { parseStrictly } from '../options.ts';
import type { Report } from '../report.ts';
import { EXIT, wrongCall } from '../status.ts';

export function inspect(args: readonly string[], report: Report): number {
  const { values, positionals } = parseStrictly({
    args: [...args],
    options: { json: { type: 'boolean' }, extract: { type: 'string' } },
    allowPositionals: true,
  });
  const [file] = positionals;
  if (file === undefined || positionals.length > 1) throw wrongCall("'inspect' takes one file");
  const images = listImages(readInput(file), file);

  if (values.extract !== undefined) {
    for (const { fileName, code } of images) {
      if (code.length > 0) writeOutput(join(values.extract, fileName), code);
      else report.note('inspect', `${fileName} is not written: the image holds no code`);
    }
  }
  if (values.json) process.stdout.write(`${JSON.stringify({ images: images.map(toJson) }, null, 2)}\n`);
  else process.stdout.write(images.map(describe).join('') || `${file} holds no device images\n`);
  return EXIT.success;
}

function toJson({ target, architecture, format, code, kernels, object }: ListedImage): object {
  return { target, architecture, format, size: code.length, kernels, object };
}

function describe({ target, architecture, format, code, kernels, object }: ListedImage): string {
  const contents = format === 'none' ? 'no code' : format;
  const heading = `${object ? `${object}: ` : ''}${target}${architecture ? ` (${architecture})` : ''}`;
  return [`${heading}: ${contents}, ${code.length} bytes`, ...kernels.map((name) => `  ${name}`), ''].join('\n');
}
