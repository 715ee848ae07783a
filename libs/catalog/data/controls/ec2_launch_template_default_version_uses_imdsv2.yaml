id: ec2_launch_template_default_version_uses_imdsv2
title: Launch templates require IMDSv2
description: Every instance launched from the template inherits the setting.
problem: the launch template allows IMDSv1
fix: Set the metadata option `http_tokens` to "required".
severity: high
checks:
  - resource: [aws_launch_template]
    unless: { path: metadata_options.http_endpoint, is: disabled }
    require: { path: metadata_options.http_tokens, is: required }
    pass: { metadata_options: { http_tokens: required } }
    fail: [{ metadata_options: { http_tokens: optional } }, {}]
no_remedy: Software that still uses IMDSv1 would lose its credentials.
