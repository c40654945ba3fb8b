/** From an executable target, and the libraries that it uses, to the flags of each source and of the link. */
import { isSourceName } from '../../source/file-kinds.ts';
import { resolvePath } from '../../toolchain/files.ts';
import type { Recipe, Unit } from '../recipe.ts';
import { type Configuration, NotUnderstood, type Properties, ROOT, type Target } from './configuration.ts';
import { splitFlags } from './flags.ts';
import { evaluateList, OBJECTS_OF, type Usage } from './generator-expressions.ts';
import { BUILT_IN_PACKAGE } from './project-commands.ts';

export function recipeOf(state: Configuration, target: Target): Recipe {
  const usage: Usage = { state, target, language: 'CXX' };
  const linked = linkedTo(usage, ['LINK_LIBRARIES', 'INTERFACE_LINK_LIBRARIES']);
  const libraries = linked.flatMap((name) => state.targets.get(name) ?? []);
  const objects = [target, ...libraries.filter(({ type }) => type === 'OBJECT')];
  const linkFlags = [
    ...languageFlags(usage),
    ...flagsIn(usage, [variableOf(usage, 'CMAKE_EXE_LINKER_FLAGS'), ...(target.properties.get('LINK_FLAGS') ?? [])]),
    ...optionsIn(usage, required(usage, 'LINK_OPTIONS')),
    ...required(usage, 'LINK_DIRECTORIES').map((folder) => `-L${folder}`),
    ...linked.filter((name) => !state.targets.has(name)).flatMap((name) => libraryFlags(usage, name)),
  ];
  return {
    name: target.properties.get('OUTPUT_NAME')?.[0] ?? target.name,
    units: objects.flatMap((owner) => unitsOf(state, owner)),
    archives: libraries
      .filter(({ type }) => type === 'STATIC')
      .map((library) => ({ name: library.name, units: unitsOf(state, library) })),
    linkFlags: linkFlags.map(inProject),
  };
}

export function inProject(text: string): string {
  return text.replaceAll(`${ROOT}/`, '').replaceAll(ROOT, '.');
}

/** Everything that a target links, each before what it needs. `through` names the properties that lead on. */
function linkedTo(usage: Usage, through: readonly string[]): string[] {
  const linksOf = ({ properties }: Target, names: readonly string[]): string[] =>
    evaluateList(
      usage,
      names.flatMap((name) => properties.get(name) ?? []),
    ).reverse();
  const seen = new Set([usage.target]);
  const order: string[] = [];
  const pending = linksOf(usage.target, ['LINK_LIBRARIES'])
    .map((name) => ({ name, isOpened: false }))
    .reverse();
  for (let next = pending.pop(); next; next = pending.pop()) {
    const library = usage.state.targets.get(next.name);
    if (!library || next.isOpened) order.push(next.name);
    else if (!seen.has(library)) {
      seen.add(library);
      pending.push({ ...next, isOpened: true });
      for (const name of linksOf(library, through).reverse()) pending.push({ name, isOpened: false });
    }
  }
  return order.reverse();
}

/** A target's own property, followed by what its libraries ask of their users. */
function required(usage: Usage, property: string): string[] {
  const libraries = linkedTo(usage, ['INTERFACE_LINK_LIBRARIES']).flatMap(
    (name) => usage.state.targets.get(name) ?? [],
  );
  const inherited = libraries.flatMap(({ properties }) => properties.get(`INTERFACE_${property}`) ?? []);
  return evaluateList(usage, [...(usage.target.properties.get(property) ?? []), ...inherited]);
}

function unitsOf(state: Configuration, target: Target, mayBorrow = true): Unit[] {
  return [...new Set(required({ state, target, language: 'CXX' }, 'SOURCES'))].flatMap((item): Unit[] => {
    if (item.startsWith(OBJECTS_OF)) {
      const lender = state.targets.get(item.slice(1));
      return lender && mayBorrow ? unitsOf(state, lender, false) : [];
    }
    const path = resolvePath(target.directory.path, item);
    const own: Properties = state.sourceProperties.get(path) ?? new Map<string, string[]>();
    const isForced = own.get('LANGUAGE')?.[0] === 'CXX' && !isSourceName(path);
    if (!isForced && !isSourceName(path)) {
      if (/\.(cu|hip|f\d*|s|asm)$/i.test(path)) state.remark(`${inProject(path)} is not C or C++`, target.location);
      return [];
    }
    if (!state.files.has(path) && !state.generated.has(path)) {
      state.remark(`${inProject(path)} is not among the files`, target.location);
    }
    const flags = compileFlags({ state, target, language: path.endsWith('.c') ? 'C' : 'CXX' }, own);
    return [{ source: inProject(path), flags: [...flags, ...(isForced ? ['-x', 'c++'] : [])].map(inProject) }];
  });
}

function compileFlags(usage: Usage, source: Properties): string[] {
  const { target, language } = usage;
  const all = (property: string): string[] => [
    ...required(usage, property),
    ...evaluateList(usage, source.get(property) ?? []),
  ];
  const prefix = `${language.toLowerCase()}_std_`;
  const features = all('COMPILE_FEATURES').filter((feature) => feature.startsWith(prefix));
  const standard = [...all(`${language}_STANDARD`), ...features.map((feature) => feature.slice(prefix.length))]
    .sort((a, b) => ((Number(a) + 11) % 100) - ((Number(b) + 11) % 100))
    .at(-1);
  // The compiler's own default meets a feature that asks for less.
  const needsStandard = standard && (language === 'C' || !/^(98|11|14)$/.test(standard));
  const folders = all('INCLUDE_DIRECTORIES').map((folder) => resolvePath(target.directory.path, folder));
  return [
    ...all('COMPILE_DEFINITIONS').map((definition) => `-D${definition.replace(/^-D/, '')}`),
    ...folders.map((folder) => `-I${folder}`),
    ...languageFlags(usage),
    ...(needsStandard ? [`-std=${language === 'C' ? 'c' : 'c++'}${standard}`] : []),
    ...all('DEFINITIONS'),
    ...flagsIn(usage, all('COMPILE_FLAGS')),
    ...optionsIn(usage, all('COMPILE_OPTIONS')),
  ];
}

function variableOf({ state, target }: Usage, name: string): string {
  return target.directory.variables.get(name) ?? state.cache.get(name) ?? '';
}

function languageFlags(usage: Usage): string[] {
  const name = `CMAKE_${usage.language}_FLAGS`;
  const buildType = variableOf(usage, 'CMAKE_BUILD_TYPE').toUpperCase();
  return flagsIn(usage, [variableOf(usage, name), variableOf(usage, `${name}_${buildType}`)]);
}

function flagsIn({ state, target }: Usage, texts: readonly string[]): string[] {
  return texts.flatMap((text) => {
    state.spend(text.length * 10);
    try {
      return splitFlags(text);
    } catch (error) {
      if (!(error instanceof NotUnderstood)) throw error;
      state.remark(`${error.message} is not understood`, target.location);
      return [];
    }
  });
}

function optionsIn(usage: Usage, options: readonly string[]): string[] {
  return options.flatMap((option) =>
    option.startsWith('SHELL:') ? flagsIn(usage, [option.slice(6)]) : [option.replace(/^LINKER:/, '-Wl,')],
  );
}

function libraryFlags(usage: Usage, name: string): string[] {
  if (name.startsWith('-')) return flagsIn(usage, [name]);
  if (name.startsWith(`${ROOT}/`)) return [name];
  const stem = /(?:^|\/)lib([^/]+)\.(so|a)$/.exec(name)?.[1] ?? name.replace(/::.*/, '');
  if (BUILT_IN_PACKAGE.test(stem)) return [];
  if (stem === name) return [`-l${name}`];
  usage.state.remark(`the library ${name} is not available here`, usage.target.location);
  return [];
}
