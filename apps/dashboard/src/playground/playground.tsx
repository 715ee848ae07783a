'use client';

import { listFrameworks, listRulesets } from '@forkless/contracts';
import { Button, Input, NativeSelect, Stack } from '@mantine/core';
import { useClipboard } from '@mantine/hooks';
import { Link2 } from 'lucide-react';
import { useAll } from '../api/use-all';
import { ModulePicker } from '../preview/module-picker';
import { PreviewChanges, Previewed } from '../preview/preview-view';
import type { PreviewRequest } from '../preview/use-preview';
import { RuleEntries } from '../rules/rule-entries';
import { useControls, useRules } from '../rules/use-rules';
import { useOptionalOrg } from '../session/org';
import { Notice } from '../ui/notice';
import { Columns, Page } from '../ui/page';
import { Loaded } from '../ui/states';
import { useUrlState } from '../ui/use-url-state';
import { ControlChoices } from './control-choices';
import { ExampleModules, Examples } from './examples';
import { PlaygroundSource } from './playground-source';
import { decodeControlChoice, decodeEntries, encodeEntries } from './playground-url';
import { useSharedPreview } from './use-shared-preview';

const NONE = { value: '', label: 'None' };
const BASELINES = [
  { value: 'enforced', label: 'The Enforced Baseline' },
  { value: 'draft', label: 'The saved draft' },
  { value: 'none', label: 'None' },
];

export function Playground() {
  const org = useOptionalOrg();
  const [linked, update] = useUrlState(
    'module',
    'version',
    'rules',
    'params',
    'framework',
    'mode',
    'fix',
    'controls',
    'control_params',
    'baseline',
    'ruleset',
  );
  const state = { ...linked, baseline: linked.baseline || 'enforced' };
  const clipboard = useClipboard();
  const rules = useRules(org?.slug);
  const frameworks = useAll(listFrameworks, {}).data ?? [];
  const rulesets = useAll(listRulesets, org ? { params: org.params } : null).data ?? [];
  const { entries, damaged } = decodeEntries(state);
  const controls = useControls(org?.slug).data ?? [];
  const { choice, damaged: choiceDamaged } = decodeControlChoice(state);

  const request = {
    rules: entries,
    framework: state.framework || undefined,
    ...choice,
    ...(org && {
      baseline: state.baseline as PreviewRequest['baseline'],
      ruleset: state.ruleset || undefined,
    }),
  };
  const { module } = state;
  const { version, query, choose } = useSharedPreview({ org: org?.slug, request, linked, link: update });
  const hasChosen = entries.length > 0 || request.framework || request.ruleset || request.controls;
  const select = (name: 'framework' | 'baseline' | 'ruleset', options: (typeof NONE)[]) => ({
    // What a link names stays on show although it is not on offer, so that it can be changed.
    data: options.some(({ value }) => value === state[name]) ? options : [...options, state[name]],
    value: state[name],
    onChange: ({ currentTarget }: { currentTarget: { value: string } }) =>
      update({ [name]: currentTarget.value }),
  });

  return (
    <Page
      title="Playground"
      description="See what rules and a framework do to any module, and get the source line that downloads exactly that diff."
      actions={
        <Button
          variant="default"
          leftSection={<Link2 size={14} />}
          onClick={() => clipboard.copy(window.location.href)}
        >
          {clipboard.copied ? 'Copied' : 'Copy link'}
        </Button>
      }
    >
      {(damaged || choiceDamaged) && (
        <Notice tone="warn">
          The parameters in this link cannot be read: it may have been cut short. Enter them again.
        </Notice>
      )}
      <Columns side="start">
        <Stack gap="md">
          <ModulePicker
            org={org?.slug}
            module={module}
            version={version}
            previewed={query.data?.version}
            onChange={choose}
          />
          <NativeSelect
            label="Framework"
            {...select('framework', [
              NONE,
              ...frameworks.map(({ label, name }) => ({ value: label, label: name })),
            ])}
          />
          <ControlChoices choice={choice} controls={controls} onChange={update} />
          {org && (
            <NativeSelect
              label="Baseline"
              description="A download always receives the Enforced one."
              {...select('baseline', BASELINES)}
            />
          )}
          {(rulesets.length > 0 || request.ruleset) && (
            <NativeSelect
              label="Ruleset"
              {...select('ruleset', [NONE, ...rulesets.map(({ name }) => ({ value: name, label: name }))])}
            />
          )}
          <div>
            <Input.Label labelElement="div">Rules</Input.Label>
            <Loaded query={rules} rows={1}>
              {(all) => (
                <RuleEntries rules={all} entries={entries} onChange={(next) => update(encodeEntries(next))} />
              )}
            </Loaded>
          </div>
          {query.data?.result?.servable && <PlaygroundSource preview={query.data} entries={entries} />}
        </Stack>
        {module && <Previewed query={query}>{({ result }) => <PreviewChanges result={result} />}</Previewed>}
        {!module && (hasChosen ? <ExampleModules onChoose={choose} /> : <Examples onChoose={update} />)}
      </Columns>
    </Page>
  );
}
