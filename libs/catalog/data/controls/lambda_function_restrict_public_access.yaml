id: lambda_function_restrict_public_access
title: Lambda functions are not public
description: A public function runs your code, with its role, for any caller.
problem: anyone can invoke the function
fix: Name the principal or its source, with no wildcard for the account, and require "AWS_IAM" on a function URL.
severity: critical
checks:
  - resource: [aws_lambda_permission]
    require:
      {
        any:
          [
            { not: { path: principal, is: '*' } },
            { path: source_arn, names_owner: true },
            { path: source_account, names_owner: true },
            { path: principal_org_id, names_owner: true },
          ],
      }
    pass:
      - { principal: '111122223333' }
      - { principal: '*', principal_org_id: o-example }
      - { principal: '*', source_arn: arn:aws:execute-api:us-east-1:111122223333:api/* }
      - { principal: '*', source_account: '111122223333' }
    fail:
      [
        { principal: '*' },
        { principal: '*', source_arn: 'arn:aws:s3:::*' },
        { principal: '*', principal_org_id: '*' },
      ]
  - resource: [aws_lambda_function_url]
    require: { path: authorization_type, is: AWS_IAM }
    pass: { authorization_type: AWS_IAM }
    fail: { authorization_type: NONE }
replaces:
  aws_lambda_permission: [principal, principal_org_id, source_account, source_arn]
instead: Add the narrower permission first, and then remove this one. Replacing a permission loses no data, but calls fail for a moment.
no_remedy: Narrowing the grant takes access away, and only its owner knows who needs it.
