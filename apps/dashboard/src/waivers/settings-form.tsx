import { updateWaiverSettings, type WaiverSettings } from '@forkless/contracts';
import { Checkbox, NumberInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { api } from '../api/client';
import { useFresh } from '../api/use-fresh';
import { useOrg } from '../session/org';
import { ApiForm } from '../ui/api-form';
import { announce } from '../ui/dialogs';
import { plural } from '../ui/format';
import { Facts, Panel, Section } from '../ui/page';
import { Loaded } from '../ui/states';
import { useWaiverSettings } from './use-waiver-settings';

function SettingsForm({ saved: { require_second_approver, max_days } }: { saved: WaiverSettings }) {
  const { params } = useOrg();
  const form = useForm({ initialValues: { require_second_approver, max_days: max_days ?? ('' as const) } });

  async function submit(): Promise<void> {
    const { require_second_approver: required, max_days: days } = form.values;
    // Only what was changed, so as not to undo what another admin saved meanwhile.
    const body = {
      ...(form.isDirty('require_second_approver') && { require_second_approver: required }),
      ...(form.isDirty('max_days') && { max_days: days === '' ? null : days }),
    };
    await api(updateWaiverSettings, { params, body });
    form.resetDirty();
    await announce('Waiver settings saved');
  }

  return (
    <ApiForm form={form} label="Save waiver settings" submit={submit}>
      <Checkbox
        label="Another admin must approve"
        description="Whoever asked cannot, and neither can their tokens. With one admin, nobody can approve that admin's requests."
        {...form.getInputProps('require_second_approver', { type: 'checkbox' })}
      />
      <NumberInput
        label="Longest waiver, in days"
        placeholder="No limit"
        allowDecimal={false}
        allowNegative={false}
        hideControls
        {...form.getInputProps('max_days')}
      />
    </ApiForm>
  );
}

const factsOf = ({ require_second_approver, max_days }: WaiverSettings) => ({
  'Approved by': require_second_approver ? 'An admin other than the requester' : 'Any admin',
  'Longest waiver': max_days === null ? 'No limit' : plural(max_days, 'day'),
});

export function WaiverSettingsPanel() {
  const { can } = useOrg();
  const settings = useFresh(useWaiverSettings());
  return (
    <Panel>
      <Section
        title="Waivers"
        description="These settings bind new and pending waivers. An approved one lasts until it lapses or is revoked."
      >
        <Loaded query={settings} rows={2}>
          {(saved) => (can('org:admin') ? <SettingsForm saved={saved} /> : <Facts facts={factsOf(saved)} />)}
        </Loaded>
      </Section>
    </Panel>
  );
}
