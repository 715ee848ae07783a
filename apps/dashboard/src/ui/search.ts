/** Whether each word of the search is somewhere in the texts, whatever its case. */
export function matchesSearch(search: string, ...texts: (string | undefined)[]): boolean {
  const haystack = texts.join(' ').toLowerCase();
  return search
    .toLowerCase()
    .split(/\s+/)
    .every((word) => haystack.includes(word));
}
