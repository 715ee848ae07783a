id: ec2_instance_iam_profile_attached
title: EC2 instances have an instance profile
description: A profile gives software short-lived credentials, so that no key is stored on the disk.
problem: the instance has no IAM instance profile
fix: Attach an instance profile.
severity: medium
checks:
  - resource: [aws_instance, aws_spot_instance_request]
    require: { path: iam_instance_profile, set: true }
    pass: { iam_instance_profile: app }
    fail: {}
