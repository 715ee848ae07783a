import { edit, ignore, patch, rule, serverWith } from '../fixtures/patch';
import { withMinimum, withoutUpperBounds } from './version-constraints';

describe('add_block', () => {
  const add = (hcl) => ({ add_block: { hcl } });
  const two = 'resource "x_server" "a" {}\nresource "x_server" "b" {\n  count = 2\n}';

  it('adds each distinct block once, beside its match', () => {
    const hcl =
      'variable shared {}\n# Why.\nresource "y_copy" "{{ block.name }}" {\ncount={{ arg.count }}\nof="${ {{ block.instance }}.id }"\n}';
    expect(edit(two, add(hcl)).text).toBe(
      'resource "x_server" "a" {}\n\nvariable "shared" {}\n\n# Why.\nresource "y_copy" "a" {\n  of = x_server.a.id\n}\n' +
        'resource "x_server" "b" {\n  count = 2\n}\n\n# Why.\nresource "y_copy" "b" {\n  count = 2\n  of    = x_server.b[count.index].id\n}\n',
    );
  });

  it('is satisfied by an identical block in any file, and fails on another of that name', () => {
    const files = { 'main.tf': two, 'outputs.tf': 'output o { value = 1 } # c\nlocals { l = 1 }\n' };
    expect(edit(files, add('output "o" {\n  value = 1\n}')).outcome).toBe('already_satisfied');
    expect(edit(files, add('output "o" { value = 2 }')).message).toContain(
      'outputs.tf already declares another output.o',
    );
    expect(edit(files, add('locals { l = 2 }')).message).toContain('another local.l');
  });

  it('gives other rules the added block', () => {
    const rules = [
      rule('z_add', add('resource "y_copy" "c" {}')),
      rule('a_ignore', { match: { resource: 'y_*' }, ...ignore('of') }),
    ];
    expect(patch(two, rules).text).toContain(
      'resource "y_copy" "c" {\n  lifecycle {\n    ignore_changes = [of]',
    );
  });

  it('fails a rule that keeps matching what it adds', () => {
    expect(edit(two, add('resource "x_server" "{{ block.name }}x" {}')).message).toContain('never settle');
  });
});

describe('replace_ref', () => {
  it("swaps the block's own attribute module-wide, through keys and splats, sparing text", () => {
    const uses = (name) => `locals {
  a = "data.d.r.name \${data.d.r[0].${name}}" # data.d.r.name
  b = [data.d.r[*].${name}, data.d.r.*.${name}, data.d.r[length(data.d.r[0].${name})].${name}]
  c = [data.d.r[0].names, data.d.rr.name, [for data in [] : data.d.r.name]]
}
`;
    const change = {
      match: { data: 'd' },
      replace_ref: { from: '{{ block.address }}.name', to: '{{ block.address }}.region' },
    };
    const result = edit({ 'main.tf': uses('name'), 'data.tf': 'data "d" "r" { count = 1 }\n' }, change);
    expect(result.text).toBe(uses('region'));
  });

  it('keeps to the matched block for any other reference', () => {
    const rest = 'variable "a" {}\nvariable "b" {}\nlocals { l = var.a }\n';
    expect(
      edit(serverWith('name = var.a.x') + rest, { replace_ref: { from: 'var.a', to: 'var.b' } }).text,
    ).toBe(serverWith('name = var.b.x') + rest);
  });
});

describe('provider operations', () => {
  const requiring = (entry) => `terraform {\n  required_providers {\n    x = ${entry}\n  }\n}\n`;

  it('remove_provider keeps the alias and version as a requirement, and says what went', () => {
    const result = edit('provider "x" {\n  alias   = "b"\n  version = "~> 2.0"\n}\n', {
      match: { provider: '*' },
      remove_provider: {},
    });
    expect(result.text).toBe(
      requiring(
        '{\n      source                = "hashicorp/x"\n      version               = "~> 2.0"\n      configuration_aliases = [x.b]\n    }',
      ),
    );
    expect(result.changes[0]).toMatchObject({
      address: 'provider.x.b',
      action: expect.stringContaining('alias   = "b"'),
    });
    expect(result.warnings).toMatchObject([{ code: 'provider_removed' }]);
  });

  it('relax_version changes the named providers alone', () => {
    const relax = (providers) =>
      edit(requiring('{ version = "~> 2.1" }'), { match: { terraform: true }, relax_version: { providers } });
    expect(relax('x').text).toBe(requiring('{ version = ">= 2.1" }'));
    expect(relax('y').outcome).toBe('not_applicable');
  });

  it('require_provider adds a requirement where there is none', () => {
    const { text } = edit('resource "x_server" "a" {}\n', {
      require_provider: { name: 'x', source: 'acme/x', min_version: '6.0' },
    });
    expect(text).toContain(requiring('{\n      source  = "acme/x"\n      version = ">= 6.0"\n    }'));
  });

  it.each([
    ['>=4.0,<6', '>=4.0', '>= 6.2'],
    ['5.1.0', '>= 5.1.0', '>= 6.2'],
    ['~> 6.0', '>= 6.0', '>= 6.2, ~> 6.0'],
    ['~> 6.1.4', '>= 6.1.4', '>= 6.2'],
    ['< 7, != 6.3.0', '!= 6.3.0', '>= 6.2, < 7, != 6.3.0'],
    ['<= 3', '>= 0', '>= 6.2'],
    ['>=6.28 ', '>=6.28 ', '>=6.28 '],
  ])('%j relaxes to %j and rises to %j', (constraint, relaxed, raised) => {
    expect([withoutUpperBounds(constraint), withMinimum(constraint, '6.2')]).toEqual([relaxed, raised]);
  });
});
