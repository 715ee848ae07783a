id: sagemaker_notebook_instance_encryption_at_rest_enabled
title: SageMaker notebooks encrypt with KMS
description: Notebooks hold copies of the data that they explore.
problem: the notebook's volume has no KMS key
fix: Set `kms_key_id`.
severity: medium
checks:
  - resource: [aws_sagemaker_notebook_instance]
    require: { path: kms_key_id, set: true }
    pass: { kms_key_id: 'arn:aws:kms:us-east-1:111122223333:key/example' }
    fail: {}
