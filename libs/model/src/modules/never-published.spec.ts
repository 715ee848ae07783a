import { whyContentIsLeftOut, whyNameIsLeftOut } from './never-published';

it('leaves out by name what can hold secrets or is no part of a module, and never code', () => {
  const leftOut =
    `terraform.tfstate prod.TFSTATE.backup terraform.tfstate.d .terraform.tfstate.lock.info tfplan
    prod.tfplan.json a.auto.tfvars a.tfvars.json .terraformrc credentials.tfrc.json .env crash.1.log .terraform
    .terraform.lock.hcl .terragrunt-cache .git .DS_Store`.split(/\s+/);
  const kept =
    'main.tf bucket.tfstate.tf tfplan.py a.tfvars.tpl plan.json state.md .gitignore .terraformignore env'.split(
      ' ',
    );
  expect([...leftOut, ...kept].filter(whyNameIsLeftOut)).toEqual(leftOut);
});

// The starts of what Terraform 1.15 and OpenTofu 1.11 write.
const STATE =
  '{\r\n  "version": 4,\r\n  "terraform_version": "1.15.5",\r\n  "serial": 1,\r\n  "lineage": "0d60"';
const zipOf = (name: string) =>
  Buffer.concat([
    Buffer.from('PK\x03\x04'),
    Buffer.alloc(22),
    Buffer.from([name.length, 0, 9, 0]),
    Buffer.from(name),
  ]);

it.each([
  [Buffer.from(STATE), 'state'],
  [Buffer.from(`\ufeff${STATE}`), 'state'],
  [Buffer.from(`\ufeff${STATE}`, 'utf16le'), 'state'],
  [Buffer.from('{"format_version":"1.0","terraform_version":"1.15.5","values":{"root_module":{}}}'), 'state'],
  [
    Buffer.from('{"format_version":"1.2","terraform_version":"1.15.5","planned_values":{"root_module":{}}}'),
    'a plan',
  ],
  [zipOf('tfplan'), 'a plan'],
  [zipOf('tfplan.py'), undefined],
  [Buffer.from('{"version": 4, "name": "lambda"}'), undefined],
  [Buffer.alloc(0), undefined],
])('knows a state or a plan under any name (%#)', (content, kind) => {
  expect(whyContentIsLeftOut(content)?.split(',')[0]).toBe(kind);
});
