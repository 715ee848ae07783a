id: dynamodb_table_auto_scaling_enabled
title: DynamoDB tables scale with demand
description: A table of fixed capacity throttles requests under load.
problem: the table has fixed capacity
fix: Use "PAY_PER_REQUEST" billing, or enable auto scaling.
severity: low
checks:
  - resource: [aws_dynamodb_table]
    require:
      {
        any:
          [
            { path: billing_mode, is: PAY_PER_REQUEST, default: PROVISIONED },
            { companion: aws_appautoscaling_target, via: resource_id },
          ],
      }
    pass: { billing_mode: PAY_PER_REQUEST }
    fail: { billing_mode: PROVISIONED, read_capacity: 5, write_capacity: 5 }
no_remedy: Scaling can lower the table's capacity and throttle it, and only its owner knows the right bounds.
