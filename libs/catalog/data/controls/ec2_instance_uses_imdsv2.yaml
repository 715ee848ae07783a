id: ec2_instance_uses_imdsv2
title: EC2 instances require IMDSv2
description: IMDSv1 hands the instance's credentials to any request that an application can be tricked into making. Instances with the metadata endpoint disabled are exempt. If the instance does not say, a launch template of the same module decides.
problem: the instance answers IMDSv1 requests
fix: Set the metadata option `http_tokens` to "required".
severity: high
checks:
  - resource: [aws_instance, aws_spot_instance_request]
    unless: { path: metadata_options.http_endpoint, is: disabled }
    require:
      any:
        - { path: metadata_options.http_tokens, is: required }
        - all:
            - { path: metadata_options.http_tokens, set: false }
            - uses: aws_launch_template
              via: launch_template
              has: { path: metadata_options.http_tokens, is: required }
        - all:
            - { not: { some: metadata_options } }
            - uses: aws_launch_template
              via: launch_template
              has: { path: metadata_options.http_endpoint, is: disabled }
    pass: [{ metadata_options: { http_tokens: required } }, { metadata_options: { http_endpoint: disabled } }]
    fail: [{ metadata_options: { http_tokens: optional } }, {}]
replaces:
  aws_spot_instance_request: [metadata_options]
instead: Request a second spot instance with the setting, move the work to it, and then retire this one.
no_remedy: Software that still uses IMDSv1 would lose its credentials.
