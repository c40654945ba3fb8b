/** The grammars of the two variables that filter the list of devices. Their texts come in lower case. */
import { errorAt, type DiagnosticError } from '../../diagnostic.ts';
import { backendNamed, BACKENDS } from '../backends.ts';

/** An absent field matches anything. */
export interface Pattern {
  /** The term that it comes from. */
  readonly text: string;
  readonly backend?: string;
  readonly type?: string;
  readonly number?: number;
  /** Which sub-device, and which of its own. Empty for a root device. */
  readonly parts: readonly (number | '*')[];
}

export interface Filter {
  readonly accept: readonly Pattern[];
  readonly discard: readonly Pattern[];
}

export const EVERY_ROOT: Pattern = { text: '*:*', parts: [] };

/** DPC++ knows one backend that no machine here has. */
const SELECTOR_BACKENDS = [...BACKENDS, 'esimd_emulator'];
const SELECTOR_TYPES = new Map(Object.entries({ cpu: 'cpu', gpu: 'gpu', fpga: 'accelerator' }));
export const LEGACY_TYPES = new Map(Object.entries({ cpu: 'cpu', gpu: 'gpu', acc: 'accelerator', host: 'host' }));

const isNumber = (text: string): boolean => /^\d+$/.test(text);
const refuse = (reason: string): DiagnosticError => refusal('ONEAPI_DEVICE_SELECTOR', reason);

/** ONEAPI_DEVICE_SELECTOR: `backend:device,device;!backend:device`. */
export function parseSelector(text: string): Filter {
  const terms = splitList(text, ';');
  const firstDiscard = terms.findIndex((term) => term.startsWith('!'));
  const accepts = firstDiscard < 0 ? terms : terms.slice(0, firstDiscard);
  const discards = terms.slice(accepts.length);
  const late = discards.find((term) => !term.startsWith('!'));
  if (late !== undefined) throw refuse(`'${late}' follows a term with '!', and those must come last`);
  return {
    accept: accepts.length > 0 ? accepts.flatMap(parseSelectorTerm) : [EVERY_ROOT],
    discard: discards.flatMap(parseSelectorTerm),
  };
}

function parseSelectorTerm(term: string): Pattern[] {
  const [first = '', list = '', ...excess] = term.split(':').map((part) => part.trim());
  const name = first.replace(/^!\s*/, '');
  const devices = splitList(list, ',');
  if (/["'“”‘’]/.test(term)) throw refuse(`${term} holds a quotation mark, which is no part of the value`);
  if (excess.length > 0) throw refuse(`'${term}' has more than one ':'; terms are separated by ';'`);
  if (devices.length === 0 && SELECTOR_TYPES.has(name)) {
    throw refuse(`'${term}' names no backend; try '${first.replace(name, `*:${name}`)}'`);
  }
  const backend = backendNamed(name) ?? SELECTOR_BACKENDS.find((known) => known === name);
  if (name !== '*' && backend === undefined) {
    throw refuse(`'${name}' is not a backend; use '*' or one of ${SELECTOR_BACKENDS.join(', ')}`);
  }
  if (devices.length === 0) throw refuse(`'${term}' names no device; try '${first}:*'`);
  return devices.map((device) => ({ text: term, backend, ...parseSelectorDevice(device) }));
}

function parseSelectorDevice(text: string): Pick<Pattern, 'type' | 'number' | 'parts'> {
  const levels = text.split('.');
  const [root = '', ...below] = levels;
  if (root !== '*' && !isNumber(root) && !SELECTOR_TYPES.has(root)) {
    throw refuse(`'${root}' is not a device; use '*', cpu, gpu, fpga or a number`);
  }
  if (below.length > 2) throw refuse(`'${text}' has more than two levels of sub-devices`);
  const parts = below.map((part, level) => {
    if (part === '*') return part;
    if (!isNumber(part)) throw refuse(`'${part}' in '${text}' is not a sub-device; use '*' or a number`);
    if (levels[level] === '*') throw refuse(`'${text}' numbers a sub-device after a '*'`);
    return Number(part);
  });
  return { type: SELECTOR_TYPES.get(root), number: isNumber(root) ? Number(root) : undefined, parts };
}

/** SYCL_DEVICE_FILTER: `backend:type:number,...`, with any part left out. `source` names it in a refusal. */
export function parseLegacyFilter(text: string, source: string): Filter {
  return { accept: splitList(text, ',').map((term) => parseLegacyTerm(term, source)), discard: [] };
}

/** As in DPC++, a part need only contain a name: so `ext_oneapi_cuda` and `accelerator` work. */
function parseLegacyTerm(term: string, source: string): Pattern {
  if (term.includes(';')) throw refusal(source, `'${term}' holds a ';', and terms are separated by ',' here`);
  const parts = splitList(term, ':');
  const take = (names: readonly string[]): string | undefined => {
    const name = names.find((candidate) => parts[0]?.includes(candidate));
    if (name !== undefined || parts[0] === '*') parts.shift();
    return name;
  };
  const backend = take(SELECTOR_BACKENDS);
  const type = LEGACY_TYPES.get(take([...LEGACY_TYPES.keys()]) ?? '');
  const rest = parts.join(':');
  if (rest !== '' && !isNumber(rest)) {
    const hint = rest.includes('fpga') ? "; an FPGA's type is 'acc' here" : '';
    throw refusal(source, `'${term}' is not of the form backend:type:number, as in 'opencl:gpu:0'${hint}`);
  }
  return { text: term, backend, type, number: rest === '' ? undefined : Number(rest), parts: [] };
}

function splitList(text: string, separator: string): string[] {
  return text
    .split(separator)
    .map((part) => part.trim())
    .filter((part) => part !== '');
}

export function refusal(variable: string, reason: string): DiagnosticError {
  return errorAt('device-selector', `${variable} is not valid: ${reason}`);
}
