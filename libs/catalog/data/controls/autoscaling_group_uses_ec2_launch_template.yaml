id: autoscaling_group_uses_ec2_launch_template
title: Auto Scaling groups use launch templates
description: Launch configurations get no new EC2 features, security ones included.
problem: the group uses a launch configuration
fix: Use a launch template in its place.
severity: medium
checks:
  - resource: [aws_autoscaling_group]
    require: { path: launch_configuration, set: false }
    pass: { launch_template: { name: web } }
    fail: { launch_configuration: web, launch_template: null }
no_remedy: The launch configuration has to be rewritten as a template, which is more than an added setting.
