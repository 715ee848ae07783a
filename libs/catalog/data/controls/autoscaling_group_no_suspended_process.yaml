id: autoscaling_group_no_suspended_process
title: Auto Scaling groups suspend nothing
description: A suspended process can keep failed instances from being replaced.
problem: the group has suspended processes
fix: Leave `suspended_processes` empty.
severity: low
checks:
  - resource: [aws_autoscaling_group]
    require: { not: { path: suspended_processes, min_items: 1 } }
    pass: [{ suspended_processes: [] }, {}]
    fail: { suspended_processes: [HealthCheck] }
no_remedy: Resuming a process can terminate running instances.
