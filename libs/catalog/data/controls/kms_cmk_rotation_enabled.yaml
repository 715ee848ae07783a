id: kms_cmk_rotation_enabled
title: KMS keys rotate
description: Rotation limits how much data one piece of key material protects. Keys that AWS cannot rotate (asymmetric, HMAC, custom key store) are exempt.
problem: the key is not rotated
fix: Set `enable_key_rotation` to true.
severity: medium
checks:
  - resource: [aws_kms_key]
    unless:
      {
        any:
          [
            { not: { path: customer_master_key_spec, is: SYMMETRIC_DEFAULT, default: SYMMETRIC_DEFAULT } },
            { path: custom_key_store_id, set: true },
          ],
      }
    require: { path: enable_key_rotation, is: true }
    pass: [{ enable_key_rotation: true }, { customer_master_key_spec: RSA_2048 }]
    fail: [{ enable_key_rotation: false }, {}]
remedy:
  summary: Rotates the key's material. What was encrypted before stays readable.
  cost: AWS KMS adds a monthly charge for each of the first two rotations.
  edits:
    - set: { path: enable_key_rotation, value: true }
