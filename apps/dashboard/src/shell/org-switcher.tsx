import { Menu, Text, UnstyledButton } from '@mantine/core';
import { Check, ChevronsUpDown, Plus } from 'lucide-react';
import { useOrg } from '../session/org';
import { useViewer } from '../session/viewer';
import { BareLink } from '../ui/link';
import { Tag } from '../ui/status';
import { initialOf } from './account-menu';
import classes from './shell.module.css';

export function OrgSwitcher() {
  const current = useOrg();
  const organizations = useViewer().me?.organizations ?? [];
  return (
    <Menu position="bottom-start" width={240} middlewares={{ flip: false, size: true }}>
      <Menu.Target>
        <UnstyledButton
          className={classes.item}
          w="100%"
          px={6}
          py={6}
          aria-label={`${current.name}: switch organization`}
        >
          <span className={classes.initial} aria-hidden>
            {initialOf(current.name)}
          </span>
          <Text span inherit truncate flex={1} c="var(--ink)" fw={600}>
            {current.name}
          </Text>
          <ChevronsUpDown size={14} aria-hidden />
        </UnstyledButton>
      </Menu.Target>
      <Menu.Dropdown style={{ overflowY: 'auto' }}>
        {organizations.map(({ slug, name, role }) => (
          <Menu.Item
            key={slug}
            component={BareLink}
            href={`/orgs/${slug}`}
            leftSection={<Check size={14} opacity={Number(slug === current.slug)} aria-hidden />}
            rightSection={<Tag>{role}</Tag>}
          >
            <Text span inherit lineClamp={2}>
              {name}
            </Text>
          </Menu.Item>
        ))}
        <Menu.Item component={BareLink} href="/new-organization" leftSection={<Plus size={14} aria-hidden />}>
          New organization
        </Menu.Item>
      </Menu.Dropdown>
    </Menu>
  );
}
