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
remedy:
  summary: Makes the stage present a client certificate to its backends.
  params:
    client_certificate_id:
      type: string
      description: The id of an API Gateway client certificate in the same region.
  edits:
    - set: { path: client_certificate_id, value: '{{ params.client_certificate_id }}' }
