import fc from 'fast-check';
import { caseResources, nestedBodies, readControlFiles, type CaseBody } from '../controls';
import { change, judging, LATER, planOf } from './fixtures/judge';

/** A case's body as a plan has it. Each of the checked resource's names is "self". */
function planned(body: CaseBody): object {
  const valueOf = (value: any): unknown => {
    if (typeof value === 'string' && value.startsWith('$ref:')) return 'self';
    return nestedBodies(value)?.map(planned) ?? (value?.$json ? JSON.stringify(value.$json) : value);
  };
  return Object.fromEntries(Object.entries(body).map(([name, value]) => [name, valueOf(value)]));
}

const cases = readControlFiles().flatMap(({ id, checks }) =>
  checks.flatMap(({ resource: [type], pass, fail }) =>
    [...pass, ...fail].map((body) => ({
      id,
      resources: caseResources(type!, 'this', body).map((resource, i) => ({
        address: `${resource.type}.r${i}`,
        values: { id: i === 0 ? 'self' : 'other', ...planned(resource.body) },
      })),
    })),
  ),
);

/** The value with some of its parts, at any depth, unknown. */
function withHoles(value: any, isHole: () => boolean): unknown {
  const part = (item: unknown) => (isHole() ? LATER : withHoles(item, isHole));
  if (Array.isArray(value)) return value.map(part);
  return value && typeof value === 'object'
    ? Object.fromEntries(Object.entries(value).map(([name, item]) => [name, part(item)]))
    : value;
}

it('making values unknown leaves a verdict as it is, or makes it unknown', () => {
  const seen = new Set<string>();
  const holes = fc.infiniteStream(fc.nat(3).map((n) => n === 0));
  fc.assert(
    fc.property(
      fc.constantFrom(...cases),
      fc.constantFrom('create', 'update'),
      holes,
      ({ id, resources }, action, stream) => {
        const status = (isHole: () => boolean) => {
          const changes = resources.map(({ address, values }) =>
            change(address, withHoles(values, isHole) as object, action, values),
          );
          return judging(planOf(changes)).status(resources[0]!.address, id);
        };
        const [before, after] = [status(() => false), status(() => stream.next().value)];
        seen.add(`${before} ${after}`);
        expect([before, 'unknown']).toContain(after);
      },
    ),
    { seed: 14, numRuns: 4000 },
  );
  expect([...seen]).toEqual(
    expect.arrayContaining(['pass pass', 'pass unknown', 'fail fail', 'fail unknown']),
  );
});
