/** Finds the SYCL reference's topic for a name in a source. It reads the text alone, so it answers at once. */
import { KERNELS } from './reference/kernels.ts';
import { MATHS } from './reference/maths.ts';
import { MEMORY } from './reference/memory.ts';
import { RUNTIME } from './reference/runtime.ts';
import type { Topic } from './reference/topic.ts';
import type { Signature } from './completion-output.ts';
import { codeOnly, withoutTemplateArguments } from './source-text.ts';

export const TOPICS: ReadonlyMap<string, Topic> = new Map(
  [...RUNTIME, ...MEMORY, ...KERNELS, ...MATHS].flatMap((topic) => topic.names.map((name) => [name, topic] as const)),
);

const KNOWN_NAMES = new Set([...TOPICS.keys()].flatMap((key) => key.split('.')));

export interface Help extends Omit<Topic, 'names'> {
  /** Such as `queue::submit`. */
  readonly title: string;
}

/** Enough to hold a qualified name, or an object and its member. */
const CONTEXT_LENGTH = 200;
const NOT_A_TYPE = /^(return|else|case|new|delete|throw|const|template|typename|using|class|struct)$/;
/** Members that half of all classes have, which say nothing about an object of unknown type. */
const COMMON_MEMBER = /^(size|get|copy|fill|load|store|exchange|has|convert)$/;

/** A source, as the places in it that names are looked up from. */
export class HelpFinder {
  private readonly code: string;
  private readonly seesSycl: boolean;

  /** A using-directive in any of `otherTexts` counts, since it may be a header. */
  constructor(text: string, otherTexts: readonly string[] = []) {
    this.code = withoutTemplateArguments(codeOnly(text));
    this.seesSycl = [this.code, ...otherTexts].some((source) =>
      /\busing\s+namespace\s+(::)?(cl::)?sycl\b/.test(source),
    );
  }

  /** For the name that ends at the offset. */
  at(end: number): Help | undefined {
    const name = lastWord(this.before(end));
    return this.for(name, end - name.length);
  }

  /** As `at`, but a variable that is being declared stands for its type's constructor. */
  forCall(end: number): Help | undefined {
    const start = end - lastWord(this.before(end)).length;
    const type = this.before(start).trimEnd();
    const isDeclaration = /\w$/.test(type) && !NOT_A_TYPE.test(lastWord(type));
    return this.at(isDeclaration ? start - (this.before(start).length - type.length) : end);
  }

  /** For `name`, were it written at the offset. */
  for(name: string, start: number): Help | undefined {
    if (!KNOWN_NAMES.has(name)) return undefined;
    const before = this.before(start);
    const member = /(\w*)\s*(?:\.|->)\s*(?:template\s+)?$/.exec(before);
    if (member) return this.member(name, member[1] ?? '', start);

    const qualifiers: string[] = /(?:\w+\s*::\s*)*$/.exec(before)?.[0].match(/\w+/g) ?? [];
    const isInSycl = qualifiers.includes('sycl') || (this.seesSycl && qualifiers[0] !== 'std');
    const owner = qualifiers.at(-1);
    if (owner !== undefined) {
      if (!isInSycl) return undefined;
      // In `property::queue` and `info::device`, these are namespaces.
      const isOtherScope = /^(info|property|aspect|alloc|memory_scope|device_type|target|mode|access_mode)$/.test(
        owner,
      );
      return helpFor(`${owner}.${name}`) ?? (isOtherScope ? undefined : helpFor(name));
    }
    // Argument-dependent lookup finds functions such as `group_barrier` without any directive.
    const isVisible = isInSycl || /_group|^group_|^joint_|^SYCL_/.test(name);
    return isVisible && TOPICS.has(name) && !this.isUsersName(name, start) ? helpFor(name) : undefined;
  }

  private member(name: string, object: string, start: number): Help | undefined {
    const keys = [...TOPICS.keys()].filter((key) => key.endsWith(`.${name}`));
    if (keys.length === 0) return undefined;
    const type = object === '' ? undefined : this.declaredType(object, start);
    if (type !== undefined && TOPICS.has(type)) return helpFor(`${type}.${name}`);
    if ((type !== undefined && type !== 'auto') || COMMON_MEMBER.test(name)) return undefined;
    // What a call returns is most often an event, and what `auto` hides most often a handler.
    const likely = `${object === '' ? 'event' : 'handler'}.${name}`;
    return helpFor(keys.includes(likely) ? likely : (keys[0] ?? ''));
  }

  /** The last word of the type in the nearest declaration before the offset. */
  private declaredType(name: string, offset: number): string | undefined {
    // `a * sqrt(x)` declares nothing.
    const declaration = String.raw`\b(\w+)(?:\s+${name}\s*[=;,(){]|\s*[&*]\s*${name}\s*[=;,){])`;
    const declarations = this.code.slice(0, offset).matchAll(new RegExp(declaration, 'g'));
    return Array.from(declarations, ([, type = '']) => type).findLast((type) => !NOT_A_TYPE.test(type));
  }

  /** A variable may share its type's name, as in `queue queue`, where the first is still SYCL's. */
  private isUsersName(name: string, start: number): boolean {
    const end = start + name.length;
    if (/^\s*&?\s*[A-Za-z_]/.test(this.code.slice(end, end + CONTEXT_LENGTH))) return false;
    return this.declaredType(name, end + 2) !== undefined;
  }

  private before(offset: number): string {
    return this.code.slice(Math.max(offset - CONTEXT_LENGTH, 0), offset);
  }
}

/** The topic's forms, as signatures for a call that has reached this argument. */
export function signaturesOf({ forms }: Help, argument: number): Signature[] {
  return forms.map((label) => {
    const open = label.indexOf('(') + 1;
    const parameter = [
      ...withoutTemplateArguments(label)
        .slice(open)
        .matchAll(/[^,)\s][^,)]*/g),
    ][argument];
    return parameter
      ? { label, active: [open + parameter.index, open + parameter.index + parameter[0].length] }
      : { label };
  });
}

function lastWord(text: string): string {
  return /\w*$/.exec(text)?.[0] ?? '';
}

function helpFor(key: string): Help | undefined {
  const topic = TOPICS.get(key);
  if (!topic) return undefined;
  const { forms, text, isVariadic } = topic;
  const name = key.replace(/.*\./, '');
  return { title: key.replace('.', '::'), forms: forms.map((form) => form.replace('$', name)), text, isVariadic };
}
