/** One entry of the SYCL reference that the editor shows. */
export interface Topic {
  /** What it describes, from inside `sycl::`. A member is written `class.member`. */
  readonly names: readonly string[];
  /** Simplified from the specification's. `$` stands for the name that was asked about. */
  readonly forms: readonly string[];
  /** Markdown. */
  readonly text: string;
  /** The headers take its arguments as a pack, of which clang can say nothing, so `forms` serve as its signatures. */
  readonly isVariadic?: boolean;
}

/** `names` are split by spaces, where `a|b.c|d` is each of those members of each of those classes. */
export function topic(names: string, forms: string | readonly string[], text: string): Topic {
  const expanded = names.split(' ').flatMap((group) => {
    const [owners = '', members] = group.split('.');
    if (members === undefined) return owners;
    return owners.split('|').flatMap((owner) => members.split('|').map((member) => `${owner}.${member}`));
  });
  return { names: expanded, forms: [forms].flat(), text };
}

export function variadic(...parts: Parameters<typeof topic>): Topic {
  return { ...topic(...parts), isVariadic: true };
}
