import { diffArrays } from 'diff';

export interface LineChange {
  mark: '+' | '-' | ' ';
  text: string;
}

export const lineChanges = (before: string[], after: string[]): LineChange[] =>
  diffArrays(before, after).flatMap(({ added, removed, value }) =>
    value.map((text): LineChange => ({ mark: added ? '+' : removed ? '-' : ' ', text })),
  );
