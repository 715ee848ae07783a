'use client';

import { approveLogin, type CallInput, checkLoginRequest, type ResponseOf } from '@forkless/contracts';
import { permissionDescriptions } from '@forkless/model';
import { List, NativeSelect, Text } from '@mantine/core';
import { useSearchParams } from 'next/navigation';
import { useState } from 'react';
import { api } from '../api/client';
import { once, useQuery } from '../api/use-query';
import { reloadAt } from '../session/sessions';
import { useViewer } from '../session/viewer';
import { ApiForm } from '../ui/api-form';
import { Link } from '../ui/link';
import { Notice } from '../ui/notice';
import { Loaded } from '../ui/states';
import { AuthCard } from './auth-card';

type Body = CallInput<typeof checkLoginRequest>['body'];

function ConsentForm({ body, offer }: { body: Body; offer: ResponseOf<typeof checkLoginRequest> }) {
  const eligible = offer.organizations.filter(({ scopes }) => scopes.length > 0);
  const [org, setOrg] = useState(eligible[0]?.slug ?? '');
  const chosen = eligible.find(({ slug }) => slug === org);

  async function allow(): Promise<void> {
    const { redirect_url } = await api(approveLogin, { params: { org }, body });
    await reloadAt(redirect_url);
  }

  return (
    <ApiForm label="Allow" disabled={!chosen} submit={allow} onCancel={() => void reloadAt(offer.deny_url)}>
      {chosen ? (
        <>
          <NativeSelect
            label="Organization"
            data={eligible.map(({ slug, name }) => ({ value: slug, label: `${name} (${slug})` }))}
            value={org}
            onChange={(event) => setOrg(event.currentTarget.value)}
          />
          <div>
            <Text size="sm" fw={500}>
              The token will be able to
            </Text>
            <List size="sm" mt={4}>
              {chosen.scopes.map((scope) => (
                <List.Item key={scope}>{permissionDescriptions[scope]}</List.Item>
              ))}
            </List>
          </div>
        </>
      ) : (
        <Notice tone="warn">
          You have no organization in which you may hold a token. Ask for an invitation, or{' '}
          <Link href="/new-organization" underline="always">
            create one
          </Link>
          , then sign in from the command line again.
        </Notice>
      )}
    </ApiForm>
  );
}

/** The page that `terraform login` opens. The API checks the request, and says where the browser goes next. */
export function Consent() {
  const body = { request: Object.fromEntries(useSearchParams()) } as Body;
  const query = useQuery(checkLoginRequest, { body }, once);
  return (
    <AuthCard
      title={`Allow ${query.data?.client ?? 'the command line'}?`}
      description="A program on this computer asks for an access token. Allow it only if you have just run a login command."
      footer={`Signed in as ${useViewer().me?.email}`}
    >
      <Loaded query={query} rows={3}>
        {(offer) => <ConsentForm body={body} offer={offer} />}
      </Loaded>
    </AuthCard>
  );
}
