id: ec2_ignore_user_data
title: Do not restart an instance for new user data
description: >-
  Ignores `user_data` and `user_data_base64`. A change to either stops and starts the instance, or replaces
  it, although the script usually runs at first boot only.
caution: >-
  Running instances keep the old script, also where `user_data_replace_on_change` is set.
edits:
  - match:
      resource: [aws_instance, aws_spot_instance_request]
    list_add:
      path: lifecycle.ignore_changes
      values: [user_data, user_data_base64]
example:
  hcl: |
    resource "aws_instance" "this" {
      ami           = "ami-0a1b2c3d4e5f60718"
      instance_type = "t3.micro"
      user_data     = "#!/bin/sh\nsystemctl enable --now app"
    }
