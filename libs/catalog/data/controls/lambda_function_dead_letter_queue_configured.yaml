id: lambda_function_dead_letter_queue_configured
title: Lambda functions keep failed events
description: Lambda drops an asynchronous event after its last retry.
problem: the function has no dead-letter queue
fix: Give the function a dead-letter target.
severity: low
checks:
  - resource: [aws_lambda_function]
    require: { path: dead_letter_config.target_arn, set: true }
    pass: { dead_letter_config: { target_arn: 'arn:aws:sns:us-east-1:111122223333:example' } }
    fail: {}
remedy:
  summary: Sends the events that the function fails on to a queue or topic. Lambda@Edge takes no function that has one.
  cost: SQS or SNS charges for each failed event.
  params:
    dead_letter_arn:
      type: string
      description: The ARN of a standard SQS queue or SNS topic. Lambda refuses it unless the function's role may send to it.
  edits:
    - set: { path: dead_letter_config.target_arn, value: '{{ params.dead_letter_arn }}' }
