id: eks_cluster_control_plane_audit_logging_enabled
title: EKS clusters keep an audit log
description: The audit log records every request to the Kubernetes API.
problem: the cluster's audit log is off
fix: Add "audit" to the enabled log types.
severity: medium
checks:
  - resource: [aws_eks_cluster]
    require: { path: enabled_cluster_log_types, includes: audit }
    pass: { enabled_cluster_log_types: [api, audit] }
    fail: [{ enabled_cluster_log_types: [api] }, {}]
remedy:
  summary: Adds the audit log to the control plane's logs.
  cost: CloudWatch Logs charges for the logs that it takes in and keeps.
  edits:
    - list_add: { path: enabled_cluster_log_types, values: ['"audit"'] }
