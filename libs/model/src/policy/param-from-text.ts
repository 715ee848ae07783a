/** A parameter's value, read by its declared type. Undefined for a list that begins as JSON and is none. */
export function paramFromText(type: string, text: string): unknown {
  if (!type.startsWith('list(')) return scalarOf(type, text);
  if (!text.trimStart().startsWith('[')) {
    return text.split(',').flatMap((item) => (item.trim() ? [scalarOf(type.slice(5, -1), item.trim())] : []));
  }
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

// What does not fit its type stays text, and its check says what it expected.
function scalarOf(type: string, text: string): unknown {
  if (type === 'number' && /^-?\d+(\.\d+)?$/.test(text.trim())) return Number(text);
  if (type === 'bool' && /^(true|false)$/i.test(text.trim())) return text.trim().toLowerCase() === 'true';
  return text;
}
