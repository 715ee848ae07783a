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
    pass: [{ root_block_device: { delete_on_termination: true } }, {}]
    fail: { root_block_device: { delete_on_termination: false } }
