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
replaces:
  aws_sagemaker_notebook_instance: [kms_key_id]
instead: Copy the notebook's files to S3 or git, and create a second notebook with the setting.
remedy:
  summary: Encrypts a new notebook's volume with your key.
  cost: AWS KMS charges for each request to the key.
  params:
    kms_key_arn:
      type: string
      description: The ARN of a KMS key in the same region, which the notebook's role and whoever applies must be allowed to use.
  edits:
    - set: { path: kms_key_id, value: '{{ params.kms_key_arn }}' }
