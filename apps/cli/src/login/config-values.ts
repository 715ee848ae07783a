// Strings, the three kinds of comment, bare words, and the punctuation that gives them their place.
const TOKEN = /"(?:[^"\\\n]|\\.)*"|#.*|\/\/.*|\/\*[^]*?\*\/|[\w.-]+|[{}\]=:]/g;

/**
 * Each plain value in a CLI configuration, after the names that lead to it: `credentials`, a host, `token` and the
 * token. The file is HCL 1 or JSON, which our HCL parser does not read, and this takes both as they come.
 */
export function configValues(text: string): string[][] {
  const values: string[][] = [];
  const blocks: string[][] = [];
  let names: string[] = [];
  let assigning = false;
  for (const [token] of text.matchAll(TOKEN)) {
    if (/^[#/]/.test(token)) continue;
    const word = /^["\w.-]/.test(token) ? token.replace(/^"|"$/g, '') : undefined;
    if (token === '=' || token === ':') assigning = true;
    else if (word !== undefined && !assigning) names.push(word);
    else {
      if (word !== undefined) values.push([...blocks.flat(), ...names, word]);
      if (token === '{') blocks.push(names);
      if (token === '}') blocks.pop();
      names = [];
      assigning = false;
    }
  }
  return values;
}
