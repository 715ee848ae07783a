id: secretsmanager_secret_automatic_rotation_enabled
title: Secrets rotate
description: Rotation limits how long a leaked value stays useful.
problem: the secret is not rotated
fix: Enable rotation for the secret.
severity: medium
checks:
  - resource: [aws_secretsmanager_secret]
    require:
      {
        any:
          [
            { path: rotation_lambda_arn, set: true },
            { companion: aws_secretsmanager_secret_rotation, via: secret_id },
          ],
      }
    pass:
      {
        aws_secretsmanager_secret_rotation:
          { secret_id: $self.id, rotation_rules: { automatically_after_days: 30 } },
      }
    fail: {}
no_remedy: Rotation changes the secret, which locks out the clients that hold the old value.
