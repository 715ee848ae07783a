'use client';

import type { OwnControl, OwnRule } from '@forkless/contracts';
import { Stack } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { useParams, useRouter } from 'next/navigation';
import { type ReactNode, useState } from 'react';
import { api } from '../api/client';
import { fetchAll } from '../api/use-all';
import { useFresh } from '../api/use-fresh';
import { once, useQuery } from '../api/use-query';
import { ControlFacts } from '../catalog/control-facts';
import { CodeBlock } from '../code/code-block';
import { LaterReleases } from '../forks/later-releases';
import { SavedReplacement } from '../forks/replacement';
import { MergeNotice } from '../merge/merge-notice';
import type { Merge } from '../merge/merger';
import { useRevision } from '../merge/use-revision';
import { useOrg } from '../session/org';
import { ApiForm } from '../ui/api-form';
import { announce, ConfirmButton } from '../ui/dialogs';
import { humanize } from '../ui/format';
import { Notice } from '../ui/notice';
import { Columns, Page, Section } from '../ui/page';
import { Failure, Loaded } from '../ui/states';
import { useUnsavedWarning } from '../ui/leaving';
import { type OfKind, OWN_KINDS } from './own-kinds';
import { OwnTrial } from './own-trial';
import { YamlEditor } from './yaml-editor';

type Saved = OwnRule | OwnControl;

/** Two edits of a program can each be right and together wrong, so the text is never mixed. */
const mergeYaml: Merge<string> = (versions, merger) =>
  merger.value('Definition', versions, (text) => text.trimEnd().split('\n'));

/** The line says where it is, so `edits[0].set.path` is just `path`. */
const keyOf = (field: string) => field.match(/[a-z_]\w*/gi)?.at(-1) ?? field;

function Delete({ noun, saved: { id, etag } }: OfKind & { saved: Saved }) {
  const { params, href } = useOrg();
  const router = useRouter();
  return (
    <ConfirmButton
      label="Delete"
      title={`Delete ${id}?`}
      done={`${humanize(noun)} deleted`}
      action={() => api(OWN_KINDS[noun].routes.remove, { params: { ...params, id }, ifMatch: etag })}
      leave={() => router.replace(href(`/${noun}s`))}
    >
      Snapshots keep the definition that they froze.
    </ConfirmButton>
  );
}

interface OwnEditorProps extends OfKind {
  saved?: Saved;
  /** A rule that an import derived. Its report is given the id that the text has now. */
  imported?: { id: string; yaml: string; report: (ruleId: string | undefined) => ReactNode };
}

export function OwnEditor({ noun, saved, imported }: OwnEditorProps) {
  const { routes, template, effect } = OWN_KINDS[noun];
  const { params, href, can } = useOrg();
  const router = useRouter();
  const { base, rival, rebase, save } = useRevision(saved);
  const [yaml, setYaml] = useState(base?.yaml ?? imported?.yaml ?? template);
  const [settled] = useDebouncedValue(yaml, 300);
  const check = useQuery(
    routes.validate,
    { params, body: { yaml: settled } },
    { ...once, keepPreviousData: true },
  );
  const definition = check.data?.definition;
  const mayWrite = can('policy:write');
  const isEdited = yaml !== (base?.yaml ?? template);
  const savedRule = saved && base && !('severity' in base) ? base : undefined;
  useUnsavedWarning(isEdited);

  async function submit(): Promise<void> {
    const id = saved?.id ?? (await api(routes.validate, { params, body: { yaml } })).definition?.id;
    if (!id) throw new Error(`Correct the errors in the ${noun} first.`);
    if (
      !saved &&
      (await fetchAll(routes.list, { params, query: noun === 'rule' ? { brief: true } : {} })).some(
        (other) => other.id === id,
      )
    ) {
      throw new Error(`The ${noun} ${id} exists. Edit that one, or choose another id.`);
    }
    const named = { ...params, id };
    await save(
      (ifMatch) => api(routes.put, { params: named, body: { yaml }, ifMatch }),
      () => api(routes.get, { params: named }),
    );
    if (!saved) router.replace(href(`/${noun}s/${id}${imported ? `?import=${imported.id}` : ''}`));
    await announce(`${humanize(noun)} saved`);
  }

  return (
    <Page
      back={{ href: href(`/${noun}s`), label: `Own ${noun}s` }}
      title={saved?.title ?? `New ${noun}`}
      description={effect}
      actions={saved && mayWrite && <Delete noun={noun} saved={saved} />}
    >
      {base && rival && (
        <MergeNotice
          key={rival.etag}
          what={`The ${noun}`}
          author={rival.author}
          versions={{ base: base.yaml, mine: yaml, theirs: rival.yaml }}
          merge={mergeYaml}
          onMerge={(merged) => {
            setYaml(merged);
            rebase(rival);
          }}
        />
      )}
      {saved && 'severity' in saved && <ControlFacts control={saved} />}
      {imported?.report(definition?.id)}
      {savedRule && mayWrite && <SavedReplacement ruleId={savedRule.id} />}
      <Columns>
        <Stack gap={28} miw={0}>
          <Section title="Definition">
            {mayWrite ? (
              <ApiForm label={`Save ${noun}`} submit={submit}>
                <YamlEditor
                  label={`The ${noun} as YAML`}
                  value={yaml}
                  errors={check.data?.errors}
                  onChange={setYaml}
                />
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
          {savedRule && <LaterReleases rule={savedRule} isEdited={isEdited} />}
        </Stack>
        <Section title="Preview">
          <OwnTrial definition={definition} yaml={mayWrite ? settled : undefined} ready={!check.isLoading} />
        </Section>
      </Columns>
    </Page>
  );
}

export function OwnPage({ noun }: OfKind) {
  const query = useQuery(OWN_KINDS[noun].routes.get, { params: useParams<{ org: string; id: string }>() });
  return <Loaded query={useFresh(query)}>{(saved) => <OwnEditor noun={noun} saved={saved} />}</Loaded>;
}
