# A language model decodes tokens, which reads its weights, while other requests are prefilled.
version: 1
scenarios:
  - name: decode
    critical: {kernel: memory, microseconds: 150}
    background: {kernel: compute, microseconds: 5000}
    target: {p99_microseconds: 600}
    seconds: 2
