id: ec2_instance_using_iam_instance_role
title: EC2 instances reach AWS through a role
description: "The CIS benchmarks' name for the instance profile check: roles replace access keys on instances."
problem: the instance has no IAM role
fix: Attach an instance profile that holds a role.
severity: medium
checks:
  - resource: [aws_instance, aws_spot_instance_request]
    require: { path: iam_instance_profile, set: true }
    pass: { iam_instance_profile: app }
    fail: {}
