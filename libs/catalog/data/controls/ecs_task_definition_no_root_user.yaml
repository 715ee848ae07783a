id: ecs_task_definition_no_root_user
title: ECS containers do not run as root
description: Without `user` the image decides, and most images choose root.
problem: a container names no user, or runs as root
fix: Set `user` on each container to one other than root.
severity: medium
checks:
  - resource: [aws_ecs_task_definition]
    require:
      {
        every: container_definitions,
        json: '.',
        has: { not: { path: user, matches: '^(root|0)(:|$)', default: root } },
      }
    pass: { container_definitions: { $json: [{ name: app, image: app, user: '1000' }] } }
    fail:
      [
        { container_definitions: { $json: [{ name: app, image: app, user: root }] } },
        { container_definitions: { $json: [{ name: app, image: app }] } },
      ]
replaces:
  aws_ecs_task_definition: [container_definitions]
instead: Make the change when a restart suits. It only adds a revision, but services that follow it restart their tasks.
no_remedy: A container that needs these rights would stop working.
