import { F32, F64, intType, PTR, VOID, type Type } from '../types.ts';
import { Tokens } from './tokens.ts';

const SIMPLE_TYPES = new Map<string, Type>([
  ['void', VOID],
  ['ptr', PTR],
  ['float', F32],
  ['double', F64],
]);

/** Far beyond what C++ gives. They keep damaged text from exhausting the stack, the memory or the user's patience. */
const MOST_NESTING = 400;
const MOST_BITS_OR_LANES = 1 << 16;
const MOST_FIELDS = 1 << 20;

export function startsType(token: string): boolean {
  return SIMPLE_TYPES.has(token) || /^(i\d+$|[[<{%]|(half|bfloat|fp128|metadata)$)/.test(token);
}

export class TypeReader {
  private readonly named = new Map<string, Type>();
  private readonly extents = new WeakMap<Type, { readonly depth: number; readonly fields: number }>();
  private depth = 0;

  /** `definitions` are the module's `%name = type ...` lines. */
  constructor(private readonly definitions: ReadonlyMap<string, string>) {}

  read(tokens: Tokens): Type {
    if (!startsType(tokens.peek())) throw tokens.error('a type');
    const token = tokens.next();
    if (/^i\d+$/.test(token)) return intType(width(tokens, Number(token.slice(1))));
    if (token === '{' || (token === '<' && tokens.accept('{'))) {
      const fields = this.nested(tokens, () => tokens.list('}', () => this.read(tokens)));
      if (token === '<') tokens.expect('>');
      return this.measured(tokens, { kind: 'struct', fields, packed: token === '<' }, fields);
    }
    if (token === '[' || token === '<') {
      const length = token === '[' ? tokens.number() : width(tokens, tokens.number());
      tokens.expect('x');
      const element = this.nested(tokens, () => this.read(tokens));
      tokens.expect(token === '[' ? ']' : '>');
      return this.measured(tokens, { kind: token === '[' ? 'array' : 'vector', length, element }, [element]);
    }
    const type = SIMPLE_TYPES.get(token) ?? this.named.get(token) ?? this.nested(tokens, () => this.define(token));
    if (!type) throw tokens.error(`a type that devices have, not '${token}',`);
    return type;
  }

  /** Reads a type or a constant that is a part of another. */
  nested<Part>(tokens: Tokens, read: () => Part): Part {
    if (++this.depth > MOST_NESTING) throw tokens.error(`at most ${MOST_NESTING} levels of nesting`);
    const part = read();
    this.depth--;
    return part;
  }

  /** By way of names, a short text can spell a type of any extent. */
  private measured(tokens: Tokens, type: Type, parts: readonly Type[]): Type {
    const extents = parts.map((part) => this.extents.get(part) ?? { depth: 0, fields: 1 });
    const depth = extents.reduce((deepest, each) => Math.max(deepest, each.depth), 0) + 1;
    const fields = extents.reduce((sum, each) => sum + each.fields, 1);
    if (depth > MOST_NESTING || fields > MOST_FIELDS) throw tokens.error('a smaller type');
    this.extents.set(type, { depth, fields });
    return type;
  }

  private define(name: string): Type | undefined {
    const definition = this.definitions.get(name);
    if (definition === undefined) return undefined;
    const type = this.read(new Tokens(definition.slice(`${name} = type `.length)));
    this.named.set(name, type);
    return type;
  }
}

function width(tokens: Tokens, count: number): number {
  if (count < 1 || count > MOST_BITS_OR_LANES) throw tokens.error(`from 1 to ${MOST_BITS_OR_LANES} bits or lanes`);
  return count;
}
