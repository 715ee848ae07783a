id: apigateway_rest_api_stage_xray_tracing_enabled
title: REST API stages are traced
description: Traces follow a request through the services behind the API.
problem: the stage has no X-Ray tracing
fix: Set `xray_tracing_enabled` to true.
severity: low
checks:
  - resource: [aws_api_gateway_stage]
    require: { path: xray_tracing_enabled, is: true }
    pass: { xray_tracing_enabled: true }
    fail: [{ xray_tracing_enabled: false }, {}]
remedy:
  summary: Switches X-Ray tracing on.
  cost: X-Ray charges for each trace that it records.
  edits:
    - set: { path: xray_tracing_enabled, value: true }
