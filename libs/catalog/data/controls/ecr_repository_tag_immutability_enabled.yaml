id: ecr_repository_tag_immutability_enabled
title: ECR tags are immutable
description: A tag then always means the image that was reviewed.
problem: the repository's tags can be overwritten
fix: Set `image_tag_mutability` to "IMMUTABLE".
severity: medium
checks:
  - resource: [aws_ecr_repository]
    require: { path: image_tag_mutability, matches: ^IMMUTABLE, default: MUTABLE }
    pass: { image_tag_mutability: IMMUTABLE }
    fail: [{ image_tag_mutability: MUTABLE }, {}]
no_remedy: A pipeline that pushes a tag again, such as `latest`, would fail.
