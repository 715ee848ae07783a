id: ebs_attached_volume_delete_on_termination_enabled
title: Instances' volumes end with them
description: A forgotten volume keeps its data, and nobody looks after it.
problem: a volume outlives its instance
fix: Set `delete_on_termination` to true.
severity: low
checks:
  - resource: [aws_instance, aws_spot_instance_request]
    require:
      {
        all:
          [
            { path: root_block_device.delete_on_termination, is: true, default: true },
            { path: ebs_block_device.delete_on_termination, is: true, default: true },
          ],
      }
    pass:
      - { root_block_device: { delete_on_termination: true } }
      - {}
      - { ebs_block_device: { device_name: /dev/sdf, delete_on_termination: true } }
    fail:
      - { root_block_device: { delete_on_termination: false } }
      - { ebs_block_device: { device_name: /dev/sdf, delete_on_termination: false } }
replaces:
  aws_instance: [ebs_block_device.delete_on_termination]
  aws_spot_instance_request: [ebs_block_device.delete_on_termination]
instead: Change the attachment first with `aws ec2 modify-instance-attribute`, and the code will then agree with it.
no_remedy: The volume's data would be deleted with the instance.
