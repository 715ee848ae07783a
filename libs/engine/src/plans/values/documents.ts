import { isJsonList, isJsonObject } from '../read/json';
import { joined, MARK } from './texts';
import { ANYTHING, Encoded, fromJson, oneOf, OneOf, Text, Unknown, type Value } from './value';

function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** What JSON text holds, as far as that is known. Undefined for what is surely no JSON. */
export function decoded(text: Value): Value | undefined {
  if (text instanceof Encoded) return text.value;
  if (text instanceof OneOf) return oneOf(text.options.map((option) => decoded(option) ?? null));
  if (text instanceof Text) return withHoles(text);
  if (text instanceof Unknown) return new Unknown([text]);
  const json = typeof text === 'string' ? parsed(text) : undefined;
  return json === undefined ? undefined : fromJson(json);
}

/** A heredoc or a template can be read where each hole is within a string, or is JSON itself. */
function withHoles(text: Text): Value {
  const { parts } = text;
  if (parts.some((part) => typeof part === 'string' && part.includes(MARK))) return ANYTHING;
  const marked = parts.map((part, i) => {
    if (typeof part === 'string') return part;
    return part instanceof Encoded ? `"${MARK}${i}${MARK}"` : `${MARK}${i}${MARK}`;
  });
  const holeAt = (i: string): Value => {
    const part = parts[Number(i)] ?? ANYTHING;
    return part instanceof Encoded ? part.value : part;
  };

  function restored(json: unknown): Value {
    if (isJsonList(json)) return json.map(restored);
    if (isJsonObject(json)) {
      const pairs = Object.entries(json);
      return pairs.some(([key]) => key.includes(MARK))
        ? new Unknown([text])
        : new Map(pairs.map(([key, value]) => [key, restored(value)]));
    }
    if (typeof json !== 'string') return fromJson(json);
    const pieces = json.split(MARK).map((piece, i) => (i % 2 === 0 ? piece : holeAt(piece)));
    return pieces.length === 3 && pieces[0] === '' && pieces[2] === '' ? (pieces[1] ?? null) : joined(pieces);
  }

  const json = parsed(marked.join(''));
  return json === undefined ? new Unknown([text]) : restored(json);
}
