'use client';

import { listTokens, putTokenTeams, revokeToken, type TokenView } from '@forkless/contracts';
import { Checkbox, Group } from '@mantine/core';
import { api } from '../api/client';
import { useOrg } from '../session/org';
import { AssignTeams } from '../teams/assign-teams';
import { ConfirmButton, DialogButton, rowButton } from '../ui/dialogs';
import { humanize } from '../ui/format';
import { Link } from '../ui/link';
import { Page } from '../ui/page';
import { PagedTable } from '../ui/paged-table';
import { Empty } from '../ui/states';
import { Status } from '../ui/status';
import { Hint, Mono, Time } from '../ui/text';
import { useUrlState } from '../ui/use-url-state';
import { TokenForm } from './token-form';

function Revoke({ token: { id, name, kind, maker, status } }: { token: TokenView }) {
  const { params, can, userId } = useOrg();
  const mine = kind === 'personal' && maker.id === userId;
  if (status === 'revoked' || !(mine || can('org:admin'))) return null;
  return (
    <ConfirmButton
      {...rowButton}
      label="Revoke"
      title={`Revoke ${name}?`}
      done="Token revoked"
      action={() => api(revokeToken, { params: { ...params, id } })}
    >
      Whatever uses it is refused from now on. This cannot be undone.
    </ConfirmButton>
  );
}

function TokenTeams({ token: { id, name, teams, status } }: { token: TokenView }) {
  const { params, can } = useOrg();
  if (!teams || status !== 'active' || !can('org:admin')) return null;
  return (
    <AssignTeams
      name={name}
      teams={teams}
      save={(body) => api(putTokenTeams, { params: { ...params, id }, body })}
    />
  );
}

export function TokensPage() {
  const { params, can, href } = useOrg();
  const [filters, update] = useUrlState('mine', 'revoked');
  const toggle = (name: keyof typeof filters) => ({
    checked: Boolean(filters[name]),
    onChange: () => update({ [name]: filters[name] ? null : 'true' }),
  });
  return (
    <Page
      title="Tokens"
      description="What Terraform, OpenTofu, CI and scripts sign in with. A token never holds more than its maker."
      actions={
        can('tokens:own') && (
          <DialogButton label="New token" title="New token">
            {(close) => <TokenForm close={close} />}
          </DialogButton>
        )
      }
    >
      <Group>
        {can('tokens:own') && <Checkbox label="Only mine" {...toggle('mine')} />}
        <Checkbox label="Show revoked" {...toggle('revoked')} />
      </Group>
      <PagedTable
        label="Tokens"
        route={listTokens}
        input={{ params, query: { mine: Boolean(filters.mine), revoked: Boolean(filters.revoked) } }}
        empty={<Empty title="No tokens">Every download needs one.</Empty>}
        columns={{
          Token: ({ id, name, prefix }) => (
            <>
              <Link href={href(`/downloads?token_id=${id}`)}>{name}</Link>
              <Hint>
                <Mono whole>{prefix}…</Mono>
              </Hint>
            </>
          ),
          Kind: ({ kind, maker, teams }) => (
            <>
              {humanize(kind)}
              <Hint>{maker.email}</Hint>
              {teams?.[0] && <Hint>In {teams.join(', ')}</Hint>}
            </>
          ),
          Scopes: ({ scopes }) => (
            <div style={{ maxWidth: '15rem' }}>
              <Hint>{scopes.join(', ') || 'None left'}</Hint>
            </div>
          ),
          'Last used': ({ last_used_at }) => <Time value={last_used_at} />,
          Expires: ({ status, expires_at }) =>
            status === 'active' ? <Time value={expires_at} /> : <Status value={status} />,
          Actions:
            can('tokens:own') &&
            ((token) => (
              <>
                <Revoke token={token} />
                <TokenTeams token={token} />
              </>
            )),
        }}
      />
    </Page>
  );
}
