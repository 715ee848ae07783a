id: ec2_instance_no_amazon_key_pair
title: EC2 instances have no key pair
description: A key pair is a long-lived credential that IAM can neither log nor revoke. One from a launch template of the same module counts.
problem: the instance has an SSH key pair
fix: Leave `key_name` unset, and connect through Session Manager.
severity: low
checks:
  - resource: [aws_instance, aws_spot_instance_request]
    require:
      all:
        - { path: key_name, set: false }
        - not: { uses: aws_launch_template, via: launch_template, has: { path: key_name, set: true } }
    pass: {}
    fail: { key_name: shared }
no_remedy: Those who sign in with the key would be locked out.
