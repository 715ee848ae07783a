id: autoscaling_launch_config_requires_imdsv2
title: Launch configurations require IMDSv2
description: Every instance of the group inherits the setting.
problem: the launch configuration allows IMDSv1
fix: Set the metadata option `http_tokens` to "required".
severity: high
checks:
  - resource: [aws_launch_configuration]
    require: { path: metadata_options.http_tokens, is: required }
    pass: { metadata_options: { http_tokens: required } }
    fail: [{ metadata_options: { http_tokens: optional } }, {}]
replaces:
  aws_launch_configuration: [metadata_options.http_tokens]
instead: Give the new launch configuration another name, and switch the group to it. Running instances keep the old settings until they are replaced.
no_remedy: Software that still uses IMDSv1 would lose its credentials.
