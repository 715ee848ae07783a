id: ec2_launch_template_ebs_volume_encrypted
title: Launch templates encrypt their volumes
description: Checks the volumes that the template maps. A root volume that it leaves to the AMI is out of its sight.
problem: the launch template maps a volume that is not encrypted
fix: Set `encrypted` to true on each EBS mapping.
severity: medium
checks:
  - resource: [aws_launch_template]
    require: { every: block_device_mappings.ebs, has: { path: encrypted, is: true } }
    pass: [{ block_device_mappings: { device_name: /dev/xvda, ebs: { encrypted: 'true' } } }, {}]
    fail:
      [
        { block_device_mappings: { device_name: /dev/xvda, ebs: { encrypted: false } } },
        {
          block_device_mappings:
            [
              { device_name: /dev/xvda, ebs: { encrypted: true } },
              { device_name: /dev/xvdb, ebs: { volume_size: 8 } },
            ],
        },
      ]
no_remedy: A new version of the template replaces the instances and nodes that follow it, and one that cannot use the key does not start.
