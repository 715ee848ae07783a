id: ec2_instance_iam_profile_attached
title: EC2 instances have an instance profile
description: A profile gives software short-lived credentials, so that no key is stored on the disk. One from a launch template of the same module counts.
problem: the instance has no IAM instance profile
fix: Attach an instance profile.
severity: medium
checks:
  - resource: [aws_instance, aws_spot_instance_request]
    require:
      any:
        - { path: iam_instance_profile, set: true }
        - uses: aws_launch_template
          via: launch_template
          has:
            any:
              [{ path: iam_instance_profile.name, set: true }, { path: iam_instance_profile.arn, set: true }]
    pass: { iam_instance_profile: app }
    fail: {}
    unfixed: [{ launch_template: { name: web } }]
replaces:
  aws_spot_instance_request: [iam_instance_profile]
instead: Request a second spot instance with the setting, move the work to it, and then retire this one.
remedy:
  summary: Attaches an instance profile, in place of any that was attached outside Terraform. An instance from a launch template is only checked, since the template may name one.
  params:
    instance_profile:
      type: string
      description: The name of an instance profile whose role every instance may hold.
  edits:
    - set: { path: iam_instance_profile, value: '{{ params.instance_profile }}' }
      where: { not: { some: launch_template } }
