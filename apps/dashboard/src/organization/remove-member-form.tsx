import { listTokens, type Member, removeMember } from '@forkless/contracts';
import { Checkbox, List, Text } from '@mantine/core';
import { useState } from 'react';
import { api } from '../api/client';
import { useAll } from '../api/use-all';
import { useFresh } from '../api/use-fresh';
import { useOrg } from '../session/org';
import { ApiForm } from '../ui/api-form';
import { announce } from '../ui/dialogs';
import { Loaded } from '../ui/states';
import { Hint, Mono, Time } from '../ui/text';

export function RemoveMemberForm({ member: { user_id }, close }: { member: Member; close: () => void }) {
  const { params } = useOrg();
  const [revoke, setRevoke] = useState(false);
  const query = useFresh(useAll(listTokens, { params, query: { maker_id: user_id, kind: 'service' } }));
  const tokens = query.data?.filter(({ status }) => status === 'active');

  async function submit(): Promise<void> {
    await api(removeMember, { params: { ...params, user_id }, query: { revoke_service_tokens: revoke } });
    close();
    await announce(revoke ? 'Member removed, and their service tokens revoked' : 'Member removed');
  }

  return (
    <ApiForm danger label="Remove" disabled={!tokens} submit={submit} onCancel={close}>
      <Text size="sm">They can no longer open this organization, and their personal tokens are revoked.</Text>
      <Loaded query={{ ...query, data: tokens }} rows={1}>
        {(active) =>
          active.length > 0 && (
            <>
              <Text size="sm">
                They made these service tokens, and may have a copy. Each loses every scope but download, with
                which it goes on unless you revoke it.
              </Text>
              <List size="sm" aria-label="Their service tokens">
                {active.map(({ id, name, prefix, last_used_at }) => (
                  <List.Item key={id}>
                    {name}
                    <Hint>
                      <Mono>{prefix}…</Mono> · Last used: <Time value={last_used_at} />
                    </Hint>
                  </List.Item>
                ))}
              </List>
              <Checkbox
                label="Revoke these service tokens too"
                description="Pipelines that use them stop until they have a new one."
                checked={revoke}
                onChange={(event) => setRevoke(event.currentTarget.checked)}
              />
            </>
          )
        }
      </Loaded>
    </ApiForm>
  );
}
