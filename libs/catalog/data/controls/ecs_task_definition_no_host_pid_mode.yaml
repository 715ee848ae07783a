id: ecs_task_definition_no_host_pid_mode
title: ECS tasks do not share the host's processes
description: A container could otherwise see and signal every process on the host.
problem: the task shares the host's process namespace
fix: Leave `pid_mode` unset, or set it to "task".
severity: high
checks:
  - resource: [aws_ecs_task_definition]
    require: { not: { path: pid_mode, is: host } }
    pass: [{ pid_mode: task }, {}]
    fail: { pid_mode: host }
replaces:
  aws_ecs_task_definition: [pid_mode]
instead: Make the change when a restart suits. It only adds a revision, but services that follow it restart their tasks.
no_remedy: A container that needs these rights would stop working.
