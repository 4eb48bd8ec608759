format: 2
failures:
