import { createTwoFilesPatch, FILE_HEADERS_ONLY } from 'diff';

type Side = readonly [name: string, text: string];

/** Empty when the two texts are the same. */
export function unifiedDiff([oldName, before]: Side, [newName, after]: Side): string {
  if (before === after) return '';
  return createTwoFilesPatch(oldName, newName, before, after, undefined, undefined, {
    context: 3,
    headerOptions: FILE_HEADERS_ONLY,
  });
}
