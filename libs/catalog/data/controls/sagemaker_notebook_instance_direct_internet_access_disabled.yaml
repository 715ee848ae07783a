id: sagemaker_notebook_instance_direct_internet_access_disabled
title: SageMaker notebooks have no direct internet access
description: Its traffic then goes through your VPC and its rules.
problem: the notebook reaches the internet directly
fix: Set `direct_internet_access` to "Disabled", with a subnet.
severity: high
checks:
  - resource: [aws_sagemaker_notebook_instance]
    require: { path: direct_internet_access, is: Disabled, default: Enabled }
    pass: { direct_internet_access: Disabled }
    fail: {}
replaces:
  aws_sagemaker_notebook_instance: [direct_internet_access]
instead: Copy the notebook's files to S3 or git, and create a second notebook with the setting.
no_remedy: The notebook would lose the internet, unless its subnet provides a route.
