id: ebs_attached_volume_encryption_enabled
title: Instances' volumes are encrypted
description: A module cannot see the account's default or the AMI's, so each volume must say so itself. An instance that does not describe its root volume passes if a launch template of the same module maps `/dev/xvda` or `/dev/sda1`, the usual roots, and encrypts all that it maps.
problem: a volume is not declared encrypted
fix: Set `encrypted` to true on the root volume and on every other volume.
severity: high
checks:
  - resource: [aws_instance, aws_spot_instance_request]
    require:
      all:
        - any:
            - { path: root_block_device.encrypted, is: true }
            - all:
                - { not: { some: root_block_device } }
                - uses: aws_launch_template
                  via: launch_template
                  has:
                    all:
                      - some: block_device_mappings
                        has: { all: [{ path: device_name, in: [/dev/xvda, /dev/sda1] }, { some: ebs }] }
                      - { every: block_device_mappings.ebs, has: { path: encrypted, is: true } }
        - { every: ebs_block_device, has: { path: encrypted, is: true } }
    pass:
      - { root_block_device: { encrypted: true } }
      - root_block_device: { encrypted: true }
        ebs_block_device: { device_name: /dev/sdf, encrypted: true }
    fail:
      [
        { root_block_device: { encrypted: false } },
        { root_block_device: { encrypted: true }, ebs_block_device: { device_name: /dev/sdf } },
        {},
      ]
    unfixed: [{ launch_template: { name: web } }]
  - resource: [aws_ebs_volume]
    require: { path: encrypted, is: true }
    pass: { encrypted: true }
    fail: [{ encrypted: false }, {}]
replaces:
  aws_instance: [root_block_device.encrypted, ebs_block_device]
  aws_spot_instance_request: [root_block_device, ebs_block_device]
  aws_ebs_volume: [encrypted]
instead: Copy a snapshot of the volume with encryption, and swap in a volume made from the copy.
remedy:
  summary: Encrypts new volumes, and those of a new instance, with the account's default EBS key. An instance from a launch template is only checked, since the change would override the template's volumes. So is one whose call leaves out the module's optional `root_block_device`, until you set `root_volumes_have_defaults`.
  params:
    root_volumes_have_defaults:
      type: bool
      default: false
      description: Set it to true once you know that each live root volume which its call does not describe has no tags, and is deleted with its instance. Adding the module's optional `root_block_device` would make that so.
  edits:
    # The whole block is the remedy's, so a live instance ignores all of it.
    - match: { resource: [aws_instance, aws_spot_instance_request] }
      unless: { has: root_block_device }
      set: { path: root_block_device.encrypted, value: true }
      where: { not: { some: launch_template } }
    - match: { resource: [aws_instance, aws_spot_instance_request] }
      when: { has: root_block_device }
      unless: { param: root_volumes_have_defaults }
      set: { path: root_block_device.encrypted, value: true, add_blocks: false }
      where: { not: { some: launch_template } }
    - match: { resource: [aws_instance, aws_spot_instance_request] }
      when: { has: root_block_device, param: root_volumes_have_defaults }
      set: { path: root_block_device.encrypted, value: true }
      where: { not: { some: launch_template } }
    - match: { resource: [aws_instance, aws_spot_instance_request] }
      set: { path: ebs_block_device.encrypted, value: true }
      where: { not: { some: launch_template } }
    - match: { resource: aws_ebs_volume }
      set: { path: encrypted, value: true }
