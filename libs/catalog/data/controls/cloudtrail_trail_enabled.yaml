id: cloudtrail_trail_enabled
title: Trails are logging
description: Checks the trails that a module creates. It cannot tell that an account has none.
problem: the trail's logging is switched off
fix: Set `enable_logging` to true.
severity: high
checks:
  - resource: [aws_cloudtrail]
    require: { path: enable_logging, is: true, default: true }
    pass: [{ enable_logging: true }, {}]
    fail: { enable_logging: false }
remedy:
  summary: Starts the trail.
  cost: CloudTrail charges for events beyond one copy of the management events, and S3 for storing the logs.
  edits:
    - set: { path: enable_logging, value: true }
