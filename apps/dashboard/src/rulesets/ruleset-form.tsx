import {
  type CatalogRule,
  getRuleset,
  listRulesets,
  putRuleset,
  type RulesetView,
} from '@forkless/contracts';
import type { RulesetContent } from '@forkless/model';
import { Input, MultiSelect, Textarea, TextInput } from '@mantine/core';
import type { UseFormReturnType } from '@mantine/form';
import { useRouter } from 'next/navigation';
import { api } from '../api/client';
import { fetchAll } from '../api/use-all';
import { ControlSettingsFields } from '../controls/control-settings-fields';
import { MergeNotice } from '../merge/merge-notice';
import { useRevision } from '../merge/use-revision';
import { idOptions } from '../rules/id-options';
import { RuleEntries } from '../rules/rule-entries';
import { useTargets } from '../rules/use-rules';
import { useOrg } from '../session/org';
import { ApiForm } from '../ui/api-form';
import { announce } from '../ui/dialogs';
import { useUnsavedWarning } from '../ui/leaving';
import { mergeRulesets } from './merge-rulesets';

interface RulesetFormProps {
  form: UseFormReturnType<RulesetContent & { name: string }>;
  rules: readonly CatalogRule[];
  saved?: RulesetView;
}

export function RulesetForm({ form, rules, saved }: RulesetFormProps) {
  const { slug, params, href } = useOrg();
  const router = useRouter();
  const { base, rival, rebase, save } = useRevision(saved);
  const targets = useTargets(slug);
  const errors = Object.entries(form.errors).flatMap(([field, message]) =>
    message ? { field, message: message as string } : [],
  );
  useUnsavedWarning(form.isDirty());

  async function submit(): Promise<void> {
    const { name: typed, ...body } = form.values;
    const name = typed.trim().toLowerCase();
    if (!saved && (await fetchAll(listRulesets, { params })).some((other) => other.name === name)) {
      form.setFieldError('name', 'A ruleset of this name exists. Edit that one, or choose another name.');
      return;
    }
    const named = { ...params, name };
    const ruleset = await save(
      (ifMatch) => api(putRuleset, { params: named, body, ifMatch }),
      () => api(getRuleset, { params: named }),
    );
    form.resetDirty({ ...body, name: typed });
    if (!saved) router.replace(href(`/rulesets/${ruleset.name}`));
    await announce('Ruleset saved');
  }

  return (
    <ApiForm form={form} label="Save ruleset" submit={submit}>
      {base && rival && (
        <MergeNotice
          key={rival.etag}
          what="The ruleset"
          author={rival.author}
          versions={{ base, mine: form.values, theirs: rival }}
          merge={mergeRulesets}
          onMerge={(merged) => {
            form.setValues(merged);
            rebase(rival);
          }}
        />
      )}
      {!saved && <TextInput required label="Name" placeholder="fixed-size" {...form.getInputProps('name')} />}
      <Textarea label="Description" {...form.getInputProps('description')} />
      <Input.Wrapper label="Rules" labelElement="div">
        <RuleEntries
          scoped
          rules={rules}
          entries={form.values.rules}
          errors={errors}
          onChange={(entries) => {
            // They are by position, and positions may have moved.
            form.clearErrors();
            form.setFieldValue('rules', entries);
          }}
        />
      </Input.Wrapper>
      <Input.Wrapper
        label="Modes and fixes"
        labelElement="div"
        description="Of the controls that the host and the Baseline bring. A ruleset cannot weaken the Baseline."
      >
        <ControlSettingsFields
          settings={form.values}
          unset={{ mode: 'As the Baseline says', fix: 'As the Baseline says' }}
          errors={errors}
          change={(changes) => {
            form.clearErrors();
            form.setValues(changes);
          }}
        />
      </Input.Wrapper>
      <MultiSelect
        {...idOptions(targets)}
        label="Leave out"
        description="Rules and controls. What the Baseline requires needs an approved waiver."
        {...form.getInputProps('disable')}
      />
    </ApiForm>
  );
}
