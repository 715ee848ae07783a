import { patchPackage } from '@forkless/engine';
import { providerSchemas } from '../index';
import { builtInControls } from './built-in-controls';

function fixed(hcl, ids, params = {}) {
  const { files } = patchPackage({
    files: new Map([['main.tf', { content: Buffer.from(hcl), executable: false }]]),
    rules: [],
    schemas: providerSchemas(),
    controls: ids.map((id) => builtInControls().get(id)),
    controlSettings: new Map(ids.map((id) => [id, { fix: true, params }])),
  });
  return Buffer.from(files.get('main.tf').content).toString();
}

describe('a setting of a bucket that other code may have written', () => {
  const added = (params) =>
    fixed('resource "aws_s3_bucket" "this" {}\n', [...builtInControls().keys()], params).match(
      /(?<=^resource "aws_s3_bucket_)\w+/gm,
    );

  it('is overwritten without a parameter only where it cannot be stronger', () => {
    expect(added({})).toEqual(['versioning']);
    expect(added({ no_outside_key: true })).toContain('server_side_encryption_configuration');
  });
});

describe('a live root volume that the call does not describe keeps what it has', () => {
  const optional = `variable "root" {}

resource "aws_instance" "this" {
  dynamic "root_block_device" {
    for_each = var.root
    content {
      volume_size = root_block_device.value
    }
  }
}
`;
  const encrypted = (hcl, params) => fixed(hcl, ['ebs_attached_volume_encryption_enabled'], params);
  const blocks = (text) => text.match(/root_block_device"? \{/g).length;

  it("where the remedy's block is ignored as a whole", () => {
    expect(encrypted('resource "aws_instance" "this" {}\n')).toContain(
      'ignore_changes = [root_block_device]',
    );
  });

  it("beside the module's optional block, until a parameter says that it has nothing to lose", () => {
    expect(encrypted(optional)).toMatch(/encrypted += true/);
    expect(blocks(encrypted(optional))).toBe(1);
    expect(blocks(encrypted(optional, { root_volumes_have_defaults: true }))).toBe(2);
  });
});
