id: ecs_task_definition_user_for_host_mode_check
title: ECS tasks on the host's network name a user
description: Root on the host's network can bind its ports and read its traffic.
problem: a container on the host's network runs as root
fix: Set `user` on each container to one other than root, or use another network mode.
severity: high
checks:
  - resource: [aws_ecs_task_definition]
    unless: { not: { path: network_mode, is: host } }
    require:
      {
        every: container_definitions,
        json: '.',
        has: { not: { path: user, matches: '^(root|0)(:|$)', default: root } },
      }
    pass:
      [{ network_mode: host, container_definitions: { $json: [{ name: app, image: app, user: app }] } }, {}]
    fail: { network_mode: host, container_definitions: { $json: [{ name: app, image: app }] } }
replaces:
  aws_ecs_task_definition: [container_definitions]
instead: Make the change when a restart suits. It only adds a revision, but services that follow it restart their tasks.
no_remedy: A container that needs these rights would stop working.
