import type { BuildReport } from '@forkless/model';
import { ModuleCell } from '../activity/module-cell';
import { OutcomesAndDiff } from '../preview/outcomes';
import { DataTable } from '../ui/data-table';
import { Section } from '../ui/page';
import { Hint } from '../ui/text';

function ofKind({ outcomes, manifest }: BuildReport, wanted: 'rule' | 'control') {
  const definedBy = new Map(manifest?.operational_rules.map((entry) => [entry.rule, entry.defined_by]));
  return Object.fromEntries(
    Object.entries(outcomes)
      .filter(([, { kind }]) => kind === wanted)
      .map(([id, outcome]) => [id, { ...outcome, defined_by: definedBy.get(id) }]),
  );
}

export function BuildChanges({ report }: { report: BuildReport }) {
  const warnings = [
    ...report.warnings.map(({ message }) => message),
    ...report.unpatched_calls.map(
      ({ name, file, reason }) => `The call ${name} in ${file} is not patched: ${reason}`,
    ),
  ];
  return (
    <>
      <OutcomesAndDiff
        rules={ofKind(report, 'rule')}
        controls={ofKind(report, 'control')}
        files={report.files}
        warnings={warnings}
      />
      {report.vendored.length > 0 && (
        <Section
          title="Vendored modules"
          description="Nested modules that were copied into the package and patched with it."
        >
          <DataTable
            label="Vendored modules"
            items={report.vendored}
            empty={null}
            columns={{
              Module: ({ module, version, path }) => <ModuleCell module={module} details={[version, path]} />,
              'Called by': ({ calls }) =>
                calls.map(({ file, name }) => (
                  <Hint key={`${file} ${name}`}>{`module.${name} in ${file}`}</Hint>
                )),
            }}
          />
        </Section>
      )}
    </>
  );
}
