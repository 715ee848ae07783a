import { describeErrors, errorAt } from './field-errors';

it.each([
  ['rules.1.modules.0', 'This matches no module', 'Rule 2, module 1: This matches no module.'],
  ['rules.0.params.keys', 'Give it a value.', 'Rule 1, parameter keys: Give it a value.'],
  ['allowed_modules.10.versions', 'must not be empty', 'Allowed module 11, versions must not be empty.'],
])('names the field %s in words', (field, message, expected) => {
  expect(describeErrors([{ field, message }])).toBe(expected);
});

it("gives a field its own errors and its items', and no other's", () => {
  const errors = [
    { field: 'rules.1.modules.1', message: 'is not valid' },
    { field: 'rules.10', message: 'is required' },
  ];
  expect(errorAt(errors, 'rules.1.modules', ['a', 'b'])).toBe('“b”: Is not valid.');
  expect(errorAt(errors, 'rules.1')).toBe('Is not valid.');
  expect(errorAt(errors, 'rules.0')).toBeUndefined();
});
