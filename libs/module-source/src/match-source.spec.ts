import { spelled } from './address';
import { type GitTemplate, parseGitTemplate } from './git-template';
import { moduleInTemplate, moduleOnGitHub, type SourcedModule } from './match-source';
import { parseRemoteSource } from './parse-source';
import { readRemote } from './read-remote';

const read = (text: string) => readRemote(parseRemoteSource(text));
const told = (found?: SourcedModule) =>
  found && [spelled(found.address), found.release?.version ?? '-', found.folder, found.subdir].join(' ');

describe("a GitHub URL in the registry's naming", () => {
  const S3 = 'github.com/acme/terraform-aws-s3-bucket';

  test.each([
    [`${S3}?ref=v1.2.3`, 'acme/s3-bucket/aws 1.2.3 . .'],
    [`${S3}/modules/object?ref=1.2.3-rc.1`, 'acme/s3-bucket/aws 1.2.3-rc.1 . modules/object'],
    [`git::https://www.${S3}.git/?depth=1&ref=refs/tags/v1.2`, 'acme/s3-bucket/aws 1.2.0 . .'],
    ['git@GitHub.com:Azure/Terraform-azurerm-aks.git//v4?ref=9.0.0', 'Azure/aks/azurerm 9.0.0 . v4'],
    [
      `https://${S3}/archive/refs/tags/v1.2.3.zip//terraform-aws-s3-bucket-1.2.3/modules/object`,
      'acme/s3-bucket/aws 1.2.3 terraform-aws-s3-bucket-1.2.3 modules/object',
    ],
    [`https://${S3}/archive/v1.2.3.tar.gz//*`, 'acme/s3-bucket/aws 1.2.3 * .'],
    [`https://codeload.${S3}/zip/refs/tags/v1.2.3//terra*?archive=zip`, 'acme/s3-bucket/aws 1.2.3 terra* .'],
    [S3, 'acme/s3-bucket/aws - . .'],
    [`${S3}?ref=main`, 'acme/s3-bucket/aws - . .'],
    [`${S3}?ref=1234567`, 'acme/s3-bucket/aws - . .'],
    [`${S3}?ref=refs/heads/v1.2.3`, 'acme/s3-bucket/aws - . .'],
    [`https://${S3}/archive/refs/heads/1.2.3.zip//*`, 'acme/s3-bucket/aws - * .'],
  ])('%s is %s', (text, expected) => expect(told(moduleOnGitHub(read(text)))).toBe(expected));

  test.each([
    'github.com/acme/s3-bucket?ref=v1.2.3',
    'github.com/acme/terraform-aws?ref=v1.2.3',
    'github.com/acme/terraform-aws-a.b?ref=v1.2.3',
    `git::https://${S3}/other?ref=v1.2.3`,
    `git::https://not${S3}?ref=v1.2.3`,
    `git::https://example.com/${S3}?ref=v1.2.3`,
    'git::https://github.com@example.com/acme/terraform-aws-vpc?ref=v1.2.3',
    `https://${S3}/archive/v1.2.3.zip`,
    `https://${S3}/archive/v1.2.3.zip//modules/object`,
    `https://${S3}/releases/download/v1.2.3/module.zip//*`,
  ])('%s is none', (text) => expect(moduleOnGitHub(read(text))).toBeUndefined());

  test('tells a short tag, which may float', () => {
    const releases = ['v1', '1.4', 'v1.4.0'].map((ref) => moduleOnGitHub(read(`${S3}?ref=${ref}`))?.release);
    expect(releases.map((release) => release?.short)).toEqual(['1', '1.4', null]);
  });
});

describe('a source in a template', () => {
  const ALL = 'git+https://h.io/acme/all.git';
  const MONO = `${ALL}//modules/{name}?ref={name}/v{version}`;
  const match = (template: string, text: string) =>
    told(
      moduleInTemplate(read(text), parseGitTemplate(template) as GitTemplate, {
        namespace: 'corp',
        provider: 'any',
      }),
    );

  test.each([
    [MONO, 'git@h.io:Acme/all//modules/vpc?ref=vpc/v1.0.0', 'corp/vpc/any 1.0.0 modules/vpc .'],
    [
      MONO,
      'git::ssh://h.io:2222/acme/all//modules/vpc/nat?ref=vpc/v1.0',
      'corp/vpc/any 1.0.0 modules/vpc nat',
    ],
    [MONO, 'git@h.io:acme/all//modules/vpc-nat?ref=vpc/v1.0.0', 'corp/vpc-nat/any - modules/vpc-nat .'],
    [MONO, 'git@h.io:acme/all//other/vpc?ref=vpc/v1.0.0', undefined],
    [MONO, 'git@h.io:acme/all?ref=vpc/v1.0.0', undefined],
    [MONO, 'git@h.io:acme/all-too//modules/vpc?ref=vpc/v1.0.0', undefined],
    [`${ALL}?ref={name}-v{version}`, 'git@h.io:acme/all//x?ref=vpc-v2-v1.0.0', 'corp/vpc-v2/any 1.0.0 . x'],
    [`${ALL}?ref={name}-v{version}`, 'git@h.io:acme/all?ref=main', undefined],
    [`${ALL}//{provider}/{name}`, 'git@h.io:acme/all//aws/vpc?ref=v2.0.0', 'corp/vpc/aws 2.0.0 aws/vpc .'],
    ['git+https://h.io/{namespace}-{name}', 'git@h.io:corp-a-b?ref=1.0.0', 'corp/a-b/any 1.0.0 . .'],
    ['git+https://h.io/{namespace}/{name}', 'git@h.io:other/vpc?ref=1.0.0', undefined],
    ['git+file:///my git//{name}', 'git::file:///my%20git/vpc.git?ref=1.0.0', 'corp/vpc/any 1.0.0 . .'],
    [
      MONO.replace('h.io', 'github.com'),
      'https://github.com/acme/all/archive/refs/tags/vpc/v1.0.0.zip//all-vpc-v1.0.0/modules/vpc',
      'corp/vpc/any 1.0.0 all-vpc-v1.0.0/modules/vpc .',
    ],
  ])('%s reads %s as %s', (template, text, expected) => expect(match(template, text)).toBe(expected));
});
