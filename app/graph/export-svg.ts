const SVG = 'http://www.w3.org/2000/svg';
const PAINT = ['fill', 'stroke', 'stroke-width', 'stroke-dasharray', 'opacity'];
const TYPE = ['font-size', 'font-weight', 'text-anchor'];
const INTERACTIVE = ['class', 'role', 'tabindex', 'aria-label', 'aria-selected', 'aria-hidden', 'data-step'];
const FONTS = 'Inter, Helvetica, Arial, sans-serif';
const MARGIN = 16;
const CAPTION = { size: 12, lineHeight: 18, characterWidth: 7.3 };

/** The drawing as it looks on the page, in a file that needs no style sheet, with some lines of text above it. */
export function standaloneSvg(drawing: SVGSVGElement, captions: readonly string[]): string {
  const copy = drawing.cloneNode(true) as SVGSVGElement;
  const originals = drawing.querySelectorAll('*');
  copy.querySelectorAll('*').forEach((element, index) => {
    const original = originals.item(index);
    const style = getComputedStyle(original);
    for (const name of element.tagName === 'text' ? [...PAINT, ...TYPE] : PAINT) {
      element.setAttribute(name, withPlainColour(style.getPropertyValue(name)));
    }
    // The reader may lack the page's font, and a wider one would run out of the boxes.
    if (original instanceof SVGTextElement) {
      element.setAttribute('textLength', original.getComputedTextLength().toFixed(1));
      element.setAttribute('lengthAdjust', 'spacingAndGlyphs');
    }
    for (const name of INTERACTIVE) element.removeAttribute(name);
  });

  const box = drawing.viewBox.baseVal;
  const perLine = Math.floor(box.width / CAPTION.characterWidth);
  const lines = captions.flatMap(
    (caption) => caption.match(new RegExp(`.{1,${perLine}}(\\s|$)|.{1,${perLine}}`, 'gu')) ?? [],
  );
  const top = 2 * MARGIN + lines.length * CAPTION.lineHeight;
  const [width, height] = [box.width + 2 * MARGIN, box.height + top + MARGIN];
  const page = getComputedStyle(drawing);
  const root = create('svg', { width, height, viewBox: `0 0 ${width} ${height}`, 'font-family': FONTS });
  const steps = create('g', { transform: `translate(${MARGIN - box.x} ${top - box.y})` });
  steps.append(...copy.children);
  const look = { fill: page.color, 'font-family': 'monospace', 'font-size': CAPTION.size };
  root.append(
    create('title', {}, 'Action graph'),
    create('rect', { width, height, fill: page.getPropertyValue('--surface') }),
    ...lines.map((line, index) =>
      create('text', { x: MARGIN, y: MARGIN + (index + 0.7) * CAPTION.lineHeight, ...look }, line),
    ),
    steps,
  );
  // A file's name may hold characters that XML has no way to write.
  return `${new XMLSerializer().serializeToString(root).replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, '\ufffd')}\n`;
}

function create(name: string, attributes: Record<string, string | number>, text = ''): SVGElement {
  const element = document.createElementNS(SVG, name);
  for (const [attribute, value] of Object.entries(attributes)) element.setAttribute(attribute, String(value));
  element.textContent = text;
  return element;
}

/** A browser gives a mixed colour as `color(srgb ...)`, which few other programs read. */
function withPlainColour(value: string): string {
  const parts = /^color\(srgb (.*)\)$/.exec(value)?.[1]?.split(/[ /]+/).map(Number);
  if (!parts) return value;
  const channels = parts.slice(0, 3).map((part) => Math.round(part * 255));
  return parts.length > 3 ? `rgba(${channels.join(', ')}, ${String(parts[3])})` : `rgb(${channels.join(', ')})`;
}
