id: ecr_repository_lifecycle_policy_configured
title: ECR repositories have a lifecycle policy
description: Old images keep their old vulnerabilities, and can still be pulled.
problem: the repository has no lifecycle policy
fix: Add a lifecycle policy.
severity: low
checks:
  - resource: [aws_ecr_repository]
    require: { companion: aws_ecr_lifecycle_policy, via: repository }
    pass:
      {
        aws_ecr_lifecycle_policy:
          {
            repository: $self.name,
            policy:
              {
                $json:
                  {
                    rules:
                      [
                        {
                          rulePriority: 1,
                          selection: { tagStatus: any, countType: imageCountMoreThan, countNumber: 30 },
                          action: { type: expire },
                        },
                      ],
                  },
              },
          },
      }
    fail: {}
no_remedy: A lifecycle policy deletes images.
