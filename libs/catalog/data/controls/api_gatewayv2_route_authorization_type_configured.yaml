id: api_gatewayv2_route_authorization_type_configured
title: HTTP API routes authorize callers
description: A route is open to everyone by default.
problem: the route has no authorization
fix: Set `authorization_type` to "AWS_IAM", "JWT" or "CUSTOM".
severity: medium
checks:
  - resource: [aws_apigatewayv2_route]
    require: { path: authorization_type, in: [AWS_IAM, JWT, CUSTOM], default: NONE }
    pass: { authorization_type: AWS_IAM }
    fail: [{ authorization_type: NONE }, {}]
no_remedy: Requiring authorization would turn away the route's present callers.
