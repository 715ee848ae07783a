id: ec2_instance_ebs_optimized
title: EC2 instances are EBS-optimized
description: Storage traffic then has bandwidth of its own.
problem: the instance is not declared EBS-optimized
fix: Set `ebs_optimized` to true.
severity: low
checks:
  - resource: [aws_instance, aws_spot_instance_request]
    require: { path: ebs_optimized, is: true }
    pass: { ebs_optimized: true }
    fail: [{ ebs_optimized: false }, {}]
