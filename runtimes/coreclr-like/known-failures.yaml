format: 1
failures:
  - scenario: sampler/rate-knob-decimal
    check: interval
    values: {header_ms: 80}
    reason: The knob is read as hexadecimal, as on CoreCLR, so 50 gives 80 ms.
