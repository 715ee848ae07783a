import { type GitTemplate, parseGitTemplate, TEMPLATE_EXAMPLE, versionReader } from './git-template';

const vpc = { namespace: 'acme', name: 'vpc', provider: 'aws' };

test.each([
  [TEMPLATE_EXAMPLE, 'https://git.example.com/acme/modules.git', 'modules/{name}', '{name}/v{version}'],
  ['git+https://h.io/{namespace}/{name}', 'https://h.io/{namespace}/{name}', '.', '{version}'],
  ['git+https://me:p?{w#@h.io/{name}', 'https://h.io/{name}', '.', '{version}'],
  ['git+https://{name}.h.io', 'https://{name}.h.io', '.', '{version}'],
  ['git+file:///my repos/{name}//', 'file:///my repos/{name}', '.', '{version}'],
  ['git+file:////srv/{name}', 'file:////srv/{name}', '.', '{version}'],
  ['git+ssh://git@h.io//srv/{name}', 'ssh://git@h.io//srv/{name}', '.', '{version}'],
  ['git+file:///srv/all.git//./{name}/', 'file:///srv/all.git', '{name}', '{version}'],
  [
    'git+https://h.io/all?depth=1&ref=refs/tags/{name}%40{version}',
    'https://h.io/all',
    '.',
    '{name}@{version}',
  ],
])('%s is read', (text, repository, folder, tag) => {
  expect(parseGitTemplate(text)).toEqual({ repository, folder, tag });
});

test('a doubled slash that may be part of a path has both readings', () => {
  expect(parseGitTemplate('git+file:///srv/git//{name}')).toMatchObject({
    repository: 'file:///srv/git',
    folder: '{name}',
    unsplit: { repository: 'file:///srv/git//{name}', folder: '.' },
  });
});

test.each([
  ['git::https://h.io/{name}', 'start with git+'],
  ['git+https://h.io/all//modules?ref=v{version}', 'needs {name}'],
  ['git+https://h.io/{Name}', 'placeholders'],
  ['git+https://h.io/all//{name}/{version}', 'belongs in the tag'],
  ['git+https://h.io/{name}?ref=main', '{version} once'],
  ['git+https://h.io/{name}?ref=', '{version} once'],
  ['git+https://h.io/{name}?ref={version}-{version}', '{version} once'],
  ['git+https://h.io/all?ref=v{version}//{name}', 'before the question mark'],
  ['git+https://h.io/all?ref={name}{version}', 'between {version}'],
  ['git+https://h.io/all?ref=--{name}/{version}', "no tag's name"],
  ['git+https://h.io/all?ref={name} {version}', "no tag's name"],
  ['git+https://h.io/all//../{name}', 'cannot hold ..'],
  ['git+https://h.io/{name}?sshkey=s3cret', 'one ref='],
  ['git+https://h.io/{name}#main', 'holds a #'],
  ['git+https://h.io:port/{name}', 'not valid'],
])('%s is refused', (text, cause) => expect(parseGitTemplate(text)).toContain(cause));

test.each([
  ['{version}', ['1.0.0', 'V1.2', 'vpc/v1.0.0', 'nightly', '1234567'], ['1.0.0', 'V1.2']],
  ['v{version}', ['v1.0.0', '1.1.0', 'vv1.2.0'], ['v1.0.0']],
  ['{name}/v{version}', ['vpc/v1.0.0', 'VPC/v2.0.0-rc.1', 'my-vpc/v3.0.0'], ['v1.0.0', 'v2.0.0-rc.1']],
  ['{name}-v{version}', ['vpc-v1.0.0', 'vpc-endpoints-v2.0.0', 'vpc-v2-v3.0.0'], ['v1.0.0']],
  ['{name}-{version}', ['vpc-1.0.0', 'vpc-v1.1.0', 'vpc-2-3.0.0'], ['1.0.0', 'v1.1.0']],
  ['{name}@{version}', ['vpc@1.0.0', 'vpc-endpoints@2.0.0'], ['1.0.0']],
  ['modules/{name}/{version}', ['modules/vpc/1.0.0', 'modules/vpc/nat/2.0.0'], ['1.0.0']],
  ['{version}-{name}', ['1.0.0-vpc', '2.0.0-private-vpc', '3.0.0-vpc-endpoints'], ['1.0.0']],
])('%s takes only the tags of its module', (pattern, tags, names) => {
  const template = parseGitTemplate(`git+https://h.io/all.git//{name}?ref=${pattern}`) as GitTemplate;
  expect(tags.flatMap((tag) => versionReader(template, vpc)(tag) ?? [])).toEqual(names);
});
