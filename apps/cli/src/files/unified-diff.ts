import { createTwoFilesPatch, FILE_HEADERS_ONLY } from 'diff';

type Side = readonly [name: string, text: string];

const OPTIONS = { context: 3, headerOptions: FILE_HEADERS_ONLY };
const MAX_CHANGED_LINES = 3000;

/** Empty when the two texts are the same. */
export function unifiedDiff([oldName, before]: Side, [newName, after]: Side): string {
  if (before === after) return '';
  return createTwoFilesPatch(oldName, newName, before, after, undefined, undefined, OPTIONS);
}

/** For texts of any size. Undefined where so much differs that nobody would wait for the diff, or read it. */
export function shortDiff([oldName, before]: Side, [newName, after]: Side): string | undefined {
  const options = { ...OPTIONS, maxEditLength: MAX_CHANGED_LINES };
  return createTwoFilesPatch(oldName, newName, before, after, undefined, undefined, options);
}
