id: ec2_instance_no_amazon_key_pair
title: EC2 instances have no key pair
description: A key pair is a long-lived credential that IAM can neither log nor revoke.
problem: the instance has an SSH key pair
fix: Leave `key_name` unset, and connect through Session Manager.
severity: low
checks:
  - resource: [aws_instance, aws_spot_instance_request]
    require: { path: key_name, set: false }
    pass: {}
    fail: { key_name: shared }
no_remedy: Those who sign in with the key would be locked out.
