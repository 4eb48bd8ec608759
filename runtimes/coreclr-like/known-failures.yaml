format: 1
failures:
  - scenario: sampler/rate-knob-decimal
    check: interval
    actual: the header says 80 ms
    reason: The knob is read as hexadecimal, as on CoreCLR, so 50 gives 80 ms.
