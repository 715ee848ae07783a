import { listFrameworks } from '@forkless/contracts';
import { MultiSelect, Stack } from '@mantine/core';
import { errorAt } from '../api/field-errors';
import { useAll } from '../api/use-all';
import { ControlSettingsFields } from '../controls/control-settings-fields';
import { EffectiveControls } from '../controls/effective-controls';
import { idOptions } from '../rules/id-options';
import { RuleEntries } from '../rules/rule-entries';
import { useControls, useRules } from '../rules/use-rules';
import { useOrg } from '../session/org';
import { Notice } from '../ui/notice';
import { Columns, Panel, Section } from '../ui/page';
import { Failure, Loaded } from '../ui/states';
import { AccessFields } from './access-fields';
import { ChangeList } from './change-list';
import { ConfigSummary } from './config-summary';
import { FixEffectNotices } from './fix-effects';
import type { Draft } from './use-draft';

const UNSET = { mode: 'Default: block, but joined controls warn', fix: 'Default: only check' };

function DraftForm({ draft: { config, change, errors } }: { draft: Draft }) {
  const { slug } = useOrg();
  const rules = useRules(slug);
  const controls = useControls(slug).data ?? [];
  const frameworks = useAll(listFrameworks, {}).data ?? [];
  return (
    <Loaded query={rules}>
      {(all) => (
        <>
          <Section title="Rules" description="Applied to every download, on every host.">
            <RuleEntries
              scoped
              rules={all}
              entries={config.rules}
              errors={errors}
              onChange={(entries) => change({ rules: entries })}
            />
          </Section>
          <Section title="Checks" description="The controls that every host requires.">
            <Panel>
              <MultiSelect
                label="Frameworks"
                searchable
                nothingFoundMessage="Nothing matches"
                data={frameworks.map(({ label, name }) => ({ value: label, label: name }))}
                value={config.frameworks}
                error={errorAt(errors, 'frameworks')}
                onChange={(labels) => change({ frameworks: labels })}
              />
              <MultiSelect
                {...idOptions(controls)}
                label="Single controls"
                value={config.controls}
                error={errorAt(errors, 'controls')}
                onChange={(ids) => change({ controls: ids })}
              />
            </Panel>
          </Section>
          <Section
            title="Modes and fixes"
            description="Remedies run first. The mode says whether what still violates a control gets a warning, or fails the plan."
          >
            <ControlSettingsFields settings={config} unset={UNSET} errors={errors} change={change} />
          </Section>
          <Section title="Access" description="What your tokens may ask for.">
            <AccessFields config={config} errors={errors} change={change} rules={all} />
          </Section>
        </>
      )}
    </Loaded>
  );
}

function DraftReview({ draft: { check, invalid, baseline } }: { draft: Draft }) {
  return (
    <Section
      title="Difference from what is live"
      description={
        baseline.enforced ? `Against snapshot ${baseline.enforced.number}.` : 'No Baseline is Enforced.'
      }
    >
      {invalid && <Failure error={invalid} />}
      {!invalid && check.problems.length > 0 && (
        <Notice tone="bad" title="This draft cannot be Enforced">
          {check.problems.map(({ message }) => message).join('\n')}
        </Notice>
      )}
      {check.warnings.map((warning) => (
        <Notice key={warning} tone="warn">
          {warning}
        </Notice>
      ))}
      <FixEffectNotices effects={{ ...check.fix_effects, later: [] }} />
      <ChangeList changes={check.changes} />
    </Section>
  );
}

export function DraftTab({ draft }: { draft: Draft }) {
  if (!useOrg().can('policy:write')) {
    return (
      <>
        <ConfigSummary config={draft.config} />
        <DraftReview draft={draft} />
        <EffectiveControls baseline={draft.config} />
      </>
    );
  }
  return (
    <>
      <Columns side="end">
        <Stack gap={28}>
          <DraftForm draft={draft} />
        </Stack>
        <DraftReview draft={draft} />
      </Columns>
      <EffectiveControls
        baseline={draft.config}
        onOverride={(override) =>
          draft.change({ control_overrides: [...(draft.config.control_overrides ?? []), override] })
        }
      />
    </>
  );
}
