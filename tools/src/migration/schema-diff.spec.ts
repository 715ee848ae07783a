import { currentSchema, migratedSchema } from './schema-diff';

it('has a migration for the schema as it stands (else: npm run migration -- NAME)', () => {
  expect(migratedSchema()).toBe(currentSchema());
});
