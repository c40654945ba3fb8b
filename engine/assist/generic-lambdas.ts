const CAPTURES = String.raw`\[[^\[\]]{0,200}\]\s*\(\s*(?:const\s+)?`;
const COMMAND_GROUP = new RegExp(String.raw`(\bsubmit\s*\(\s*${CAPTURES})auto\b`, 'g');
const KERNEL = new RegExp(String.raw`(\bparallel_for\b[^;]{0,400}?${CAPTURES})auto\b`, 'g');

/**
 * clang knows nothing about an `auto` parameter until its lambda is called. This names the type that SYCL will pass,
 * as far as the text shows it. Dimensions are a guess, which changes no member's name.
 */
export function spellOutAuto(text: string): string {
  return text.replace(COMMAND_GROUP, '$1sycl::handler').replace(KERNEL, (_, start: string) => {
    const [, dimensions = '1'] = /range\s*<\s*([123])\s*>/.exec(start) ?? [];
    const variables = Array.from(text.matchAll(/\bnd_range\s*(?:<[^<>]{0,40}>\s*|\s)(\w+)/g), ([, name]) => name);
    const isNdRange = (start.match(/\w+/g) ?? []).some((word) => word === 'nd_range' || variables.includes(word));
    return `${start}sycl::${isNdRange ? 'nd_item' : 'item'}<${dimensions}>`;
  });
}
