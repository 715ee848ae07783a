id: lifecycle_ignore_ami_changes
aliases: [pofix/ignore_ami_changes]
title: Keep the current image when a newer AMI appears
description: >-
  Ignores the AMI of instances, launch templates and launch configurations. A module that looks up the
  latest image no longer replaces instances, or rolls an Auto Scaling group, whenever one is published.
caution: >-
  An AMI that you choose on purpose is ignored too, and new instances keep starting from the old image. Plan
  how security updates will reach them.
edits:
  - match:
      resource: [aws_instance, aws_spot_instance_request]
    list_add:
      path: lifecycle.ignore_changes
      values: [ami]
  - match:
      resource: [aws_launch_template, aws_launch_configuration]
    list_add:
      path: lifecycle.ignore_changes
      values: [image_id]
example:
  hcl: |
    resource "aws_launch_template" "this" {
      name          = "workers"
      image_id      = "ami-0a1b2c3d4e5f60718"
      instance_type = "m7g.large"
    }
