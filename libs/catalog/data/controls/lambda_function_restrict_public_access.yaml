id: lambda_function_restrict_public_access
title: Lambda functions are not public
description: A public function runs your code, with its role, for any caller.
problem: anyone can invoke the function
fix: Name the principal or its source, and require "AWS_IAM" on a function URL.
severity: critical
checks:
  - resource: [aws_lambda_permission]
    require:
      {
        any:
          [
            { not: { path: principal, is: '*' } },
            { path: source_arn, set: true },
            { path: source_account, set: true },
            { path: principal_org_id, set: true },
          ],
      }
    pass: [{ principal: '111122223333' }, { principal: '*', principal_org_id: o-example }]
    fail: { principal: '*' }
  - resource: [aws_lambda_function_url]
    require: { path: authorization_type, is: AWS_IAM }
    pass: { authorization_type: AWS_IAM }
    fail: { authorization_type: NONE }
