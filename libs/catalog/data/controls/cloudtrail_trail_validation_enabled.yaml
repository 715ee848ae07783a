id: cloudtrail_trail_validation_enabled
title: Trails validate their log files
description: Signed digests show whether a log file was changed or removed.
problem: the trail's log files are not validated
fix: Set `enable_log_file_validation` to true.
severity: medium
checks:
  - resource: [aws_cloudtrail]
    require: { path: enable_log_file_validation, is: true }
    pass: { enable_log_file_validation: true }
    fail: [{ enable_log_file_validation: false }, {}]
remedy:
  summary: Makes CloudTrail deliver signed digests of its log files.
  edits:
    - set: { path: enable_log_file_validation, value: true }
