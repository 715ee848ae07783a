id: opensearch_domain_data_node_fault_tolerance
title: OpenSearch domains survive a node's loss
description: Replicas then lie in other zones than their primaries.
problem: the domain has fewer than three data nodes, or no zone awareness
fix: Set `instance_count` to 3 or more, and `zone_awareness_enabled` to true.
severity: medium
checks:
  - resource: [aws_opensearch_domain]
    require:
      {
        all:
          [
            { path: cluster_config.instance_count, at_least: 3, default: 1 },
            { path: cluster_config.zone_awareness_enabled, is: true },
          ],
      }
    pass: { cluster_config: { instance_count: 4, zone_awareness_enabled: true } }
    fail: [{ cluster_config: { instance_count: 4 } }, {}]
no_remedy: The number of nodes, zones and subnets must fit together, and only the domain's owner can choose them.
