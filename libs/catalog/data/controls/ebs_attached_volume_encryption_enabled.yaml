id: ebs_attached_volume_encryption_enabled
title: Instances' volumes are encrypted
description: A module cannot see the account's default or the AMI's, so each volume must say so itself.
problem: a volume is not declared encrypted
fix: Set `encrypted` to true on the root volume and on every other volume.
severity: high
checks:
  - resource: [aws_instance, aws_spot_instance_request]
    require:
      {
        all:
          [
            { path: root_block_device.encrypted, is: true },
            { every: ebs_block_device, has: { path: encrypted, is: true } },
          ],
      }
    pass: { root_block_device: { encrypted: true } }
    fail:
      [
        { root_block_device: { encrypted: false } },
        { root_block_device: { encrypted: true }, ebs_block_device: { device_name: /dev/sdf } },
        {},
      ]
  - resource: [aws_ebs_volume]
    require: { path: encrypted, is: true }
    pass: { encrypted: true }
    fail: [{ encrypted: false }, {}]
