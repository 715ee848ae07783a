id: apigateway_rest_api_stage_use_ssl_certificate
title: REST API stages present a client certificate
description: The backend can then tell that a request came through API Gateway.
problem: the stage has no client certificate
fix: Set `client_certificate_id`.
severity: medium
checks:
  - resource: [aws_api_gateway_stage]
    require: { path: client_certificate_id, set: true }
    pass: { client_certificate_id: abc123 }
    fail: {}
