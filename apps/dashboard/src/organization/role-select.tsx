import { type Role, roleSchema } from '@forkless/model';
import { Radio, type RadioGroupProps, Stack } from '@mantine/core';
import { useOrg } from '../session/org';
import { humanize } from '../ui/format';

const MEANINGS: Record<Role, string> = {
  owner: 'All that an admin does, and manages owners.',
  admin: 'Changes policy, decides on waivers, manages members.',
  member: 'Downloads modules, reads everything, asks for waivers.',
  auditor: 'Reads everything, and changes nothing.',
};

export function RoleSelect(input: Omit<RadioGroupProps, 'children'>) {
  const { can } = useOrg();
  const offered = roleSchema.options.filter((role) => role !== 'owner' || can('org:own'));
  return (
    <Radio.Group label="Role" {...input}>
      <Stack gap="xs" my={4}>
        {offered.map((role) => (
          <Radio key={role} value={role} label={humanize(role)} description={MEANINGS[role]} />
        ))}
      </Stack>
    </Radio.Group>
  );
}
