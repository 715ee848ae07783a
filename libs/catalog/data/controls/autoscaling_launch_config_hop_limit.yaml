id: autoscaling_launch_config_hop_limit
title: Launch configurations keep metadata on the host
description: With one hop, containers and forwarded requests cannot get a metadata token.
problem: the metadata response may travel more than one hop
fix: Set `http_put_response_hop_limit` to 1.
severity: medium
checks:
  - resource: [aws_launch_configuration]
    require: { not: { path: metadata_options.http_put_response_hop_limit, at_least: 2 } }
    pass: [{ metadata_options: { http_put_response_hop_limit: 1 } }, {}]
    fail: { metadata_options: { http_put_response_hop_limit: 2 } }
replaces:
  aws_launch_configuration: [metadata_options.http_put_response_hop_limit]
instead: Give the new launch configuration another name, and switch the group to it. Running instances keep the old settings until they are replaced.
no_remedy: A lower hop limit cuts containers off from the instance's credentials.
