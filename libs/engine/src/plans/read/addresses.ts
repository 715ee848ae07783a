export type InstanceKey = string | number | undefined;

interface CallStep {
  readonly name: string;
  readonly key: InstanceKey;
}

const STEP = /module\.([^.[\]]+)(?:\[(\d+|"[^"\\]*(?:\\.[^"\\]*)*")\])?(?:\.|$)/gy;
const ESCAPE = /\\(?:u(\w{4})|U(00(?:0\w|10)\w{4})|(.))|([$%])\4\{/g;
const LETTERS: Readonly<Record<string, string>> = { n: '\n', r: '\r', t: '\t' };

/** An address quotes a key as HCL does. */
function unquoted(key: string): string {
  return key
    .slice(1, -1)
    .replace(ESCAPE, (_, short?: string, long?: string, letter?: string, sign?: string) => {
      if (letter) return LETTERS[letter] ?? letter;
      return sign ? `${sign}{` : String.fromCodePoint(parseInt(short ?? long ?? '', 16) || 0);
    });
}

/** The calls in `module.a["x"].module.b[0]`. Undefined for text that is no module's address. */
export function callSteps(address: string): CallStep[] | undefined {
  const found = [...address.matchAll(STEP)];
  if (found.reduce((length, [text]) => length + text.length, 0) !== address.length) return undefined;
  return found.map(([, name = '', key]) => ({
    name,
    key: key === undefined ? undefined : key.startsWith('"') ? unquoted(key) : Number(key),
  }));
}

export const childKey = (moduleKey: string, name: string): string =>
  moduleKey ? `${moduleKey}.${name}` : name;
