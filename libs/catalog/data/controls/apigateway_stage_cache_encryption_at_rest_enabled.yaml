id: apigateway_stage_cache_encryption_at_rest_enabled
title: API Gateway caches are encrypted
description: Cached responses hold whatever the API returns.
problem: the method's cache is not encrypted
fix: Set `cache_data_encrypted` to true.
severity: medium
checks:
  - resource: [aws_api_gateway_method_settings]
    unless: { path: settings.caching_enabled, is: false }
    require: { path: settings.cache_data_encrypted, is: true }
    pass: [{ settings: { caching_enabled: true, cache_data_encrypted: true } }, {}]
    fail: { settings: { caching_enabled: true } }
remedy:
  summary: Encrypts the cached responses.
  edits:
    - set: { path: settings.cache_data_encrypted, value: true }
