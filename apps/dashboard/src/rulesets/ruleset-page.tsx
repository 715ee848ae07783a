'use client';

import { deleteRuleset, getRuleset, type RulesetView } from '@forkless/contracts';
import type { RulesetContent } from '@forkless/model';
import { Stack } from '@mantine/core';
import { useForm } from '@mantine/form';
import { useParams, useRouter } from 'next/navigation';
import { api } from '../api/client';
import { useFresh } from '../api/use-fresh';
import { useQuery } from '../api/use-query';
import { CONTROL_SETTING_LINES as LINES, CONTROL_SETTING_NAMES as NAMES } from '../controls/control-words';
import { EffectiveControls } from '../controls/effective-controls';
import { decodeEntries } from '../playground/playground-url';
import { RulesetTrial } from '../preview/ruleset-trial';
import { EntryTable } from '../rules/entry-table';
import { useRules } from '../rules/use-rules';
import { useOrg } from '../session/org';
import { ConfirmButton } from '../ui/dialogs';
import { Columns, Facts, Page } from '../ui/page';
import { Loaded } from '../ui/states';
import { MonoList } from '../ui/text';
import { useUrlState } from '../ui/use-url-state';
import { RulesetForm } from './ruleset-form';

function DeleteRuleset({ ruleset: { name, etag } }: { ruleset: RulesetView }) {
  const { params, href } = useOrg();
  const router = useRouter();
  return (
    <ConfirmButton
      label="Delete"
      title={`Delete ${name}?`}
      done="Ruleset deleted"
      action={() => api(deleteRuleset, { params: { ...params, name }, ifMatch: etag })}
      leave={() => router.replace(href('/rulesets'))}
    >
      A download that names it will be refused.
    </ConfirmButton>
  );
}

export function RulesetEditor({ saved }: { saved?: RulesetView }) {
  const { slug, href, can } = useOrg();
  const rules = useRules(slug);
  const [fromPlayground] = useUrlState('rules', 'params');
  const form = useForm<RulesetContent & { name: string }>({
    initialValues: {
      name: saved?.name ?? '',
      description: saved?.description ?? '',
      rules: saved?.rules ?? decodeEntries(fromPlayground).entries,
      disable: saved?.disable ?? [],
      control_mode: saved?.control_mode,
      fix: saved?.fix,
      control_overrides: saved?.control_overrides,
    },
  });
  const { name, description, ...content } = form.values;
  const mayWrite = can('policy:write');
  return (
    <Page
      back={{ href: href('/rulesets'), label: 'Rulesets' }}
      title={saved?.name ?? 'New ruleset'}
      description="A module call asks for a ruleset by its name. Preview a module to get the source line."
      actions={saved && mayWrite && <DeleteRuleset ruleset={saved} />}
    >
      <Columns>
        {mayWrite ? (
          <Loaded query={rules}>{(all) => <RulesetForm form={form} rules={all} saved={saved} />}</Loaded>
        ) : (
          <Stack>
            <EntryTable entries={form.values.rules} />
            <Facts
              facts={{
                Description: saved?.description,
                'Leaves out': <MonoList items={saved?.disable} absent="Nothing" />,
                [NAMES.control_mode]: LINES.control_mode(saved?.control_mode),
                [NAMES.fix]: LINES.fix(saved?.fix),
                [NAMES.control_overrides]: (
                  <MonoList items={LINES.control_overrides(saved?.control_overrides)} />
                ),
              }}
            />
          </Stack>
        )}
        <RulesetTrial content={content} saved={saved} />
      </Columns>
      <EffectiveControls
        ruleset={{ ...content, rules: [] }}
        onOverride={
          mayWrite
            ? (override) =>
                form.setValues({ control_overrides: [...(content.control_overrides ?? []), override] })
            : undefined
        }
      />
    </Page>
  );
}

export function RulesetPage() {
  const query = useQuery(getRuleset, { params: useParams<{ org: string; name: string }>() });
  return <Loaded query={useFresh(query)}>{(ruleset) => <RulesetEditor saved={ruleset} />}</Loaded>;
}
