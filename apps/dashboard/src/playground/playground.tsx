'use client';

import { listFrameworks, listRulesets } from '@forkless/contracts';
import { Button, Input, NativeSelect, Stack } from '@mantine/core';
import { useClipboard } from '@mantine/hooks';
import { Link2 } from 'lucide-react';
import { useAll } from '../api/use-all';
import { ModulePicker } from '../preview/module-picker';
import { PreviewView } from '../preview/preview-view';
import { type PreviewRequest, usePreview } from '../preview/use-preview';
import { RuleEntries } from '../rules/rule-entries';
import { useRules } from '../rules/use-rules';
import { useOptionalOrg } from '../session/org';
import { Notice } from '../ui/notice';
import { Columns, Page } from '../ui/page';
import { Loaded } from '../ui/states';
import { useUrlState } from '../ui/use-url-state';
import { Examples } from './examples';
import { PlaygroundSource } from './playground-source';
import { decodeEntries, encodeEntries } from './playground-url';

const NONE = { value: '', label: 'None' };
const BASELINES = [
  NONE,
  { value: 'enforced', label: 'The Enforced Baseline' },
  { value: 'draft', label: 'The saved draft' },
];

export function Playground() {
  const org = useOptionalOrg();
  const [state, update] = useUrlState(
    'module',
    'version',
    'rules',
    'params',
    'framework',
    'baseline',
    'ruleset',
  );
  const clipboard = useClipboard();
  const rules = useRules(org?.slug);
  const frameworks = useAll(listFrameworks, {}).data ?? [];
  const rulesets = useAll(listRulesets, org ? { params: org.params } : null).data ?? [];
  const { entries, damaged } = decodeEntries(state);

  const request: PreviewRequest = {
    module: state.module,
    version: state.version || undefined,
    rules: entries,
    framework: state.framework || undefined,
    ...(org && {
      baseline: (state.baseline || 'none') as PreviewRequest['baseline'],
      ruleset: state.ruleset || undefined,
    }),
  };
  const preview = usePreview({ org: org?.slug, request });
  const result = preview.data?.result;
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
      description="See what rules and a framework do to any module. The diff is exactly what terraform init would receive."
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
      {damaged && (
        <Notice tone="warn">
          The parameters in this link cannot be read: it may have been cut short. Enter them again.
        </Notice>
      )}
      <Columns side="start">
        <Stack gap="md">
          <ModulePicker org={org?.slug} module={state.module} version={state.version} onChange={update} />
          <NativeSelect
            label="Framework"
            {...select('framework', [
              NONE,
              ...frameworks.map(({ label, name }) => ({ value: label, label: name })),
            ])}
          />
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
          {result?.servable && (
            <PlaygroundSource
              result={result}
              entries={entries}
              framework={state.framework}
              ruleset={request.ruleset ?? ''}
              newRulesetHref={org?.can('policy:write') ? org.href('/new-ruleset') : undefined}
            />
          )}
        </Stack>
        {state.module ? <PreviewView query={preview} /> : <Examples onChoose={update} />}
      </Columns>
    </Page>
  );
}
