'use client';

import {
  deleteOwnRule,
  getOwnRule,
  listOwnRules,
  type OwnRule,
  putOwnRule,
  validateOwnRule,
} from '@forkless/contracts';
import { useDebouncedValue } from '@mantine/hooks';
import { useParams, useRouter } from 'next/navigation';
import { useState } from 'react';
import { api } from '../api/client';
import { fetchAll } from '../api/use-all';
import { useFresh } from '../api/use-fresh';
import { once, useQuery } from '../api/use-query';
import { CodeBlock } from '../code/code-block';
import { MergeNotice } from '../merge/merge-notice';
import type { Merge } from '../merge/merger';
import { useRevision } from '../merge/use-revision';
import { ModuleTrial } from '../preview/module-trial';
import { ParamFields } from '../rules/param-fields';
import { useOrg } from '../session/org';
import { ApiForm } from '../ui/api-form';
import { announce, ConfirmButton } from '../ui/dialogs';
import { Notice } from '../ui/notice';
import { Columns, Page, Section } from '../ui/page';
import { Failure, Loaded } from '../ui/states';
import { useUnsavedWarning } from '../ui/leaving';
import { YamlEditor } from './yaml-editor';

const TEMPLATE = `id: protect_log_groups
title: Keep log groups from being destroyed
description: A plan that deletes one fails.
edits:
  - match: { resource: aws_cloudwatch_log_group }
    set:
      path: lifecycle.prevent_destroy
      value: 'true'
`;

/** Two edits of a program can each be right and together wrong, so the text is never mixed. */
const mergeYaml: Merge<string> = (versions, merger) =>
  merger.value('Definition', versions, (text) => text.trimEnd().split('\n'));

/** The line says where it is, so `edits[0].set.path` is just `path`. */
const keyOf = (field: string) => field.match(/[a-z_]\w*/gi)?.at(-1) ?? field;

function DeleteRule({ rule: { id, etag } }: { rule: OwnRule }) {
  const { params, href } = useOrg();
  const router = useRouter();
  return (
    <ConfirmButton
      label="Delete"
      title={`Delete ${id}?`}
      done="Rule deleted"
      action={() => api(deleteOwnRule, { params: { ...params, id }, ifMatch: etag })}
      leave={() => router.replace(href('/rules'))}
    >
      Snapshots keep the definition that they froze.
    </ConfirmButton>
  );
}

export function OwnRuleEditor({ saved }: { saved?: OwnRule }) {
  const { slug, params, href, can } = useOrg();
  const router = useRouter();
  const { base, rival, rebase, save } = useRevision(saved);
  const [yaml, setYaml] = useState(base?.yaml ?? TEMPLATE);
  const [values, setValues] = useState<Record<string, unknown>>();
  const [settled] = useDebouncedValue(yaml, 300);
  const check = useQuery(
    validateOwnRule,
    { params, body: { yaml: settled } },
    { ...once, keepPreviousData: true },
  );
  const definition = check.data?.definition;
  const mayWrite = can('policy:write');
  useUnsavedWarning(yaml !== (base?.yaml ?? TEMPLATE));

  async function submit(): Promise<void> {
    const id = saved?.id ?? (await api(validateOwnRule, { params, body: { yaml } })).definition?.id;
    if (!id) throw new Error('Correct the errors in the rule first.');
    if (!saved && (await fetchAll(listOwnRules, { params })).some((other) => other.id === id)) {
      throw new Error(`The rule ${id} exists. Edit that one, or choose another id.`);
    }
    const named = { ...params, id };
    await save(
      (ifMatch) => api(putOwnRule, { params: named, body: { yaml }, ifMatch }),
      () => api(getOwnRule, { params: named }),
    );
    if (!saved) router.replace(href(`/rules/${id}`));
    await announce('Rule saved');
  }

  return (
    <Page
      back={{ href: href('/rules'), label: 'Own rules' }}
      title={saved?.title ?? 'New rule'}
      description="Rulesets use a saved change at once. The Baseline keeps the definition that it froze until you Enforce again."
      actions={saved && mayWrite && <DeleteRule rule={saved} />}
    >
      {base && rival && (
        <MergeNotice
          key={rival.etag}
          what="The rule"
          author={rival.author}
          versions={{ base: base.yaml, mine: yaml, theirs: rival.yaml }}
          merge={mergeYaml}
          onMerge={(merged) => {
            setYaml(merged);
            rebase(rival);
          }}
        />
      )}
      <Columns>
        <Section title="Definition">
          {mayWrite ? (
            <ApiForm label="Save rule" submit={submit}>
              <YamlEditor value={yaml} errors={check.data?.errors} onChange={setYaml} />
              {check.error && <Failure error={check.error} />}
              {check.data?.errors.map(({ line, field, message }, index) => (
                <Notice key={index} tone="bad">
                  Line {line}: {field && `${keyOf(field)}: `}
                  {message}
                </Notice>
              ))}
            </ApiForm>
          ) : (
            <CodeBlock title={`${saved?.id}.yaml`} language="yaml" code={yaml} />
          )}
        </Section>
        <Section title="Preview">
          <ModuleTrial
            org={slug}
            request={
              definition && !check.isLoading
                ? {
                    rules: [{ rule: definition.id, params: values }],
                    rule_yaml: mayWrite ? settled : undefined,
                  }
                : null
            }
          >
            <ParamFields params={definition?.params ?? {}} values={values} onChange={setValues} />
          </ModuleTrial>
        </Section>
      </Columns>
    </Page>
  );
}

export function OwnRulePage() {
  const query = useQuery(getOwnRule, { params: useParams<{ org: string; id: string }>() });
  return <Loaded query={useFresh(query)}>{(rule) => <OwnRuleEditor saved={rule} />}</Loaded>;
}
