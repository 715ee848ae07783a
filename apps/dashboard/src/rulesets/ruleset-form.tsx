import { type CatalogRule, listRulesets, putRuleset, type RulesetView } from '@forkless/contracts';
import type { RulesetContent } from '@forkless/model';
import { Input, MultiSelect, Textarea, TextInput } from '@mantine/core';
import type { UseFormReturnType } from '@mantine/form';
import { useRouter } from 'next/navigation';
import { useState } from 'react';
import { api } from '../api/client';
import { fetchAll } from '../api/use-all';
import { idOptions } from '../rules/id-options';
import { RuleEntries } from '../rules/rule-entries';
import { useTargets } from '../rules/use-rules';
import { useOrg } from '../session/org';
import { ApiForm } from '../ui/api-form';
import { announce } from '../ui/dialogs';
import { useUnsavedWarning } from '../ui/use-unsaved-warning';

interface RulesetFormProps {
  form: UseFormReturnType<RulesetContent & { name: string }>;
  rules: readonly CatalogRule[];
  saved?: RulesetView;
}

export function RulesetForm({ form, rules, saved }: RulesetFormProps) {
  const { slug, params, href } = useOrg();
  const router = useRouter();
  const [etag, setEtag] = useState(saved?.etag);
  const targets = useTargets(slug);
  useUnsavedWarning(form.isDirty());

  async function submit(): Promise<void> {
    const { name: typed, ...body } = form.values;
    const name = typed.trim().toLowerCase();
    if (!saved && (await fetchAll(listRulesets, { params })).some((other) => other.name === name)) {
      form.setFieldError('name', 'A ruleset of this name exists. Edit that one, or choose another name.');
      return;
    }
    const ruleset = await api(putRuleset, { params: { ...params, name }, body, ifMatch: etag });
    setEtag(ruleset.etag);
    form.resetDirty();
    if (!saved) router.replace(href(`/rulesets/${ruleset.name}`));
    await announce('Ruleset saved');
  }

  return (
    <ApiForm form={form} label="Save ruleset" submit={submit}>
      {!saved && <TextInput required label="Name" placeholder="fixed-size" {...form.getInputProps('name')} />}
      <Textarea label="Description" {...form.getInputProps('description')} />
      <Input.Wrapper label="Rules" labelElement="div" error={form.errors.rules}>
        <RuleEntries
          scoped
          rules={rules}
          entries={form.values.rules}
          onChange={(entries) => form.setFieldValue('rules', entries)}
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
