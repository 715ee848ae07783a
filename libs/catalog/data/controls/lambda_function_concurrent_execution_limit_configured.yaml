id: lambda_function_concurrent_execution_limit_configured
title: Lambda functions limit their concurrency
description: One function without a limit can use up the whole account's concurrency.
problem: the function has no concurrency limit
fix: Set `reserved_concurrent_executions` to 0 or more.
severity: low
checks:
  - resource: [aws_lambda_function]
    require: { path: reserved_concurrent_executions, at_least: 0, default: -1 }
    pass: { reserved_concurrent_executions: 10 }
    fail: [{ reserved_concurrent_executions: -1 }, {}]
no_remedy: Lambda throttles the calls above the limit, and only the function's owner knows its peak.
