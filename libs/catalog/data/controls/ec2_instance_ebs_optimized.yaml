id: ec2_instance_ebs_optimized
title: EC2 instances are EBS-optimized
description: Storage traffic then has bandwidth of its own. If the instance does not say, a launch template of the same module decides.
problem: the instance is not declared EBS-optimized
fix: Set `ebs_optimized` to true.
severity: low
checks:
  - resource: [aws_instance, aws_spot_instance_request]
    require:
      any:
        - { path: ebs_optimized, is: true }
        - all:
            - { path: ebs_optimized, set: false }
            - uses: aws_launch_template
              via: launch_template
              has: { path: ebs_optimized, is: true }
    pass: { ebs_optimized: true }
    fail: [{ ebs_optimized: false }, {}]
    unfixed: [{ instance_type: t2.micro }]
replaces:
  aws_instance: [ebs_optimized]
  aws_spot_instance_request: [ebs_optimized]
instead: Stop the instance and change it with `aws ec2 modify-instance-attribute`, and the code will then agree with it. For a spot instance, request a second one.
remedy:
  summary: Makes a new instance EBS-optimized. The old families that lack this or charge for it, t2 among them, are only checked.
  edits:
    - set: { path: ebs_optimized, value: true }
      where:
        any:
          - all:
              - { path: instance_type, set: true }
              - { not: { path: instance_type, matches: '^(t[12]|m[123]|c[13]|cc2|cr1|g2|hs1|i2|r3)[.]' } }
          - all:
              - { path: instance_type, set: false }
              - uses: aws_launch_template
                via: launch_template
                has:
                  all:
                    - { path: instance_type, set: true }
                    - {
                        not:
                          { path: instance_type, matches: '^(t[12]|m[123]|c[13]|cc2|cr1|g2|hs1|i2|r3)[.]' },
                      }
