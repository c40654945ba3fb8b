import * as v from 'valibot';
import { type ByteReader, decodeText } from './bytes.ts';

/** All of `reader`, as JSON of a known shape. */
export function readJson<Value>(reader: ByteReader, schema: v.GenericSchema<unknown, Value>, what: string): Value {
  const parsed = v.safeParse(v.pipe(v.string(), v.parseJson(), schema), decodeText(reader.bytes));
  if (parsed.success) return parsed.output;
  const [issue] = parsed.issues;
  throw reader.damaged(`${what} is not valid (${v.getDotPath(issue) ?? 'as a whole'}: ${issue.message})`, 0);
}
