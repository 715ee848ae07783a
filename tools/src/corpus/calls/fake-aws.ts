import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { CLOSED_URL, onCleanUp } from '@forkless/testing';

const ACCOUNT = '111122223333';

/** What the subjects' data sources ask, by the action's name. */
const ANSWERS: Readonly<Record<string, string>> = {
  GetCallerIdentity: `<GetCallerIdentityResponse><GetCallerIdentityResult><Account>${ACCOUNT}</Account><Arn>arn:aws:iam::${ACCOUNT}:user/planner</Arn><UserId>planner</UserId></GetCallerIdentityResult></GetCallerIdentityResponse>`,
  DescribeSubnets:
    '<DescribeSubnetsResponse><subnetSet><item><subnetId>subnet-1</subnetId><vpcId>vpc-1</vpcId></item></subnetSet></DescribeSubnetsResponse>',
  'AmazonSSM.GetParameter': JSON.stringify({
    Parameter: { Name: 'ami', Type: 'String', Value: 'ami-0123456789abcdef0', Version: 1 },
  }),
  ListBuckets: '<ListAllMyBucketsResult><Owner><ID>owner</ID></Owner></ListAllMyBucketsResult>',
};

/** Starts a stand-in for AWS on loopback, and gives its URL. */
export async function startFakeAws(): Promise<string> {
  const server = createServer(async (request, response) => {
    const action =
      request.headers['x-amz-target'] ??
      new URLSearchParams(await text(request)).get('Action') ??
      new URL(request.url ?? '', CLOSED_URL).searchParams.get('x-id');
    const answer = ANSWERS[String(action)];
    response.writeHead(answer ? 200 : 400).end(answer ?? `No answer to ${action}`);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onCleanUp(() => server.close().closeAllConnections());
  const { port } = server.address() as AddressInfo;
  return `http://127.0.0.1:${port}`;
}
