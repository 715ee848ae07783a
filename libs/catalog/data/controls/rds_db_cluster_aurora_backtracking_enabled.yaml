id: rds_db_cluster_aurora_backtracking_enabled
title: Aurora MySQL clusters can backtrack
description: Backtracking rewinds a cluster in minutes, without a restore.
problem: the cluster cannot be backtracked
fix: Set `backtrack_window` to a number of seconds above 0.
severity: low
checks:
  - resource: [aws_rds_cluster]
    unless: { not: { path: engine, in: [aurora-mysql, aurora], default: aurora } }
    require: { path: backtrack_window, at_least: 1 }
    pass: [{ engine: aurora-mysql, backtrack_window: 3600 }, { engine: aurora-postgresql }]
    fail: { engine: aurora-mysql }
no_remedy: AWS refuses backtracking on a live cluster, and on new ones in some regions and versions.
