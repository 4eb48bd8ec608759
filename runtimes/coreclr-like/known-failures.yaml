format: 2
failures:
  - scenario: sampler/rate-knob-decimal
    checks:
      interval: {values: {header_ms: 80, ms: {min: 64, max: 122}}}
    reason: The knob is read as hexadecimal, as on CoreCLR, so 50 gives 80 ms.
