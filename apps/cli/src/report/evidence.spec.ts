import { gatherEvidence } from './evidence';
import { layOut } from './layout';

it('lists the clauses of a framework whose label is also a property of every object', () => {
  const control = (id, clauses) => ({ control_id: id, applies_in: ['.'], clauses_by_framework: clauses });
  const manifest = {
    module: { framework_names: { constructor: 'Builders' } },
    controls: [control('a', { constructor: ['1.1'] }), control('b', { soc2: ['CC6'] })],
    operational_rules: [],
    build: { vendored: [] },
    posture: {},
    scope: { proves: [], does_not_prove: [] },
  };
  const call = { key: 'm', source: 'a/b/aws', root: '.', usedDirs: ['.'] };
  const inspection = { calls: [{ call, manifest, findings: [], notes: [] }], notChecked: [] };
  expect(gatherEvidence('prod', inspection, false).frameworks).toMatchObject([
    { name: 'Builders', clauses: [{ clause: '1.1', controls: [{ control_id: 'a' }] }] },
    { name: 'soc2', clauses: [{ clause: 'CC6', controls: [{ control_id: 'b' }] }] },
  ]);
});

it('reports a declared companion as declared, under its clause too', () => {
  const control = {
    control_id: 'flow',
    name: 'Flow',
    status: 'declared',
    applies_in: ['.'],
    changes: [],
    clauses_by_framework: { soc2: ['CC7'] },
  };
  const manifest = {
    module: { framework_names: {} },
    controls: [control],
    operational_rules: [],
    build: { vendored: [], warnings: [] },
    posture: {},
    scope: { proves: [], does_not_prove: [] },
  };
  const call = { key: 'm', source: 'a/b/aws', root: '.', usedDirs: ['.'] };
  const inspection = { calls: [{ call, manifest, findings: [], notes: [] }], notChecked: [] };
  const cells = layOut(gatherEvidence('prod', inspection, false)).flatMap(
    ({ table }) => table?.rows.flat() ?? [],
  );
  expect(cells.filter((cell) => cell === 'declared to exist elsewhere, not checked')).toHaveLength(2);
});

it('says what a rule did to a whole file, and lists only the first of thousands of places', () => {
  const changes = [
    { file: 'old.sh', address: 'old.sh', line: 1, action: 'removed the file' },
    ...Array.from({ length: 1999 }, (_, at) => ({ file: 'main.tf', address: 'a.b', line: at + 1 })),
  ];
  const manifest = {
    module: { framework_names: {} },
    controls: [],
    operational_rules: [{ rule: 'ours', changes }],
    build: { vendored: [], warnings: [] },
    posture: {},
    scope: { proves: [], does_not_prove: [] },
  };
  const call = { key: 'm', source: 'a/b/aws', root: '.', usedDirs: ['.'] };
  const inspection = { calls: [{ call, manifest, findings: [], notes: [] }], notChecked: [] };
  const { table } = layOut(gatherEvidence('prod', inspection, false)).find(({ title }) => title === 'Rules');
  expect(table.rows[0].at(-1)).toMatch(/^old\.sh: removed the file\n(main\.tf:\d+\n){49}and 1950 more/);
});
