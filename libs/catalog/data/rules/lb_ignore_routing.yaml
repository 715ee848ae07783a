id: lb_ignore_routing
title: Leave a listener's routing to blue/green deployments
description: >-
  Ignores the target groups and weights that a listener or listener rule forwards to. CodeDeploy, ECS and
  canary controllers shift them, and an apply would send traffic back to the old version.
caution: >-
  Only the first action is covered, so a forward that follows an authentication action is not. A target
  group that you change in Terraform is no longer wired in.
edits:
  - match:
      resource: [aws_lb_listener, aws_alb_listener]
    list_add:
      path: lifecycle.ignore_changes
      values: ['default_action[0].target_group_arn', 'default_action[0].forward']
  - match:
      resource: [aws_lb_listener_rule, aws_alb_listener_rule]
    list_add:
      path: lifecycle.ignore_changes
      values: ['action[0].target_group_arn', 'action[0].forward']
example:
  hcl: |
    resource "aws_lb_listener" "this" {
      load_balancer_arn = "arn:aws:elasticloadbalancing:eu-west-1:123456789012:loadbalancer/app/web/1a2b"
      port              = 80

      default_action {
        type             = "forward"
        target_group_arn = "arn:aws:elasticloadbalancing:eu-west-1:123456789012:targetgroup/blue/3c4d"
      }
    }
