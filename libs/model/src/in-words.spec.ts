import { z } from 'zod';
import { inWords } from './in-words';

it.each([
  ['is required', z.string(), undefined],
  ['must be text', z.string(), [1]],
  ['must be a whole number', z.int(), 1.5],
  ['must not be empty', z.string().min(1), ''],
  ['needs at least one value', z.array(z.string()).min(1), []],
  ['must have at most 2 characters', z.string().max(2), 'abc'],
  ['must have at most 2 values', z.array(z.int()).max(2), [1, 2, 3]],
  ['must be at least 1', z.int().min(1), 0],
  ['must be more than 0', z.number().positive(), 0],
  ['must be one of csv, jsonl', z.enum(['csv', 'jsonl']), 'xml'],
  ['must be a UUID', z.uuid(), 'x'],
  ['Its own words', z.string().min(1, 'Its own words'), ''],
])('says "%s"', (message, schema, input) => {
  expect(schema.safeParse(input, { error: inWords }).error?.issues).toMatchObject([{ message }]);
});
