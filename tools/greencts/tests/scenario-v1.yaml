version: 1
scenarios:
  - name: sample
    critical: {kernel: spin, microseconds: 20, blocks: 16}
    background: {kernel: compute, microseconds: 1000}
    target: {p50_microseconds: 50, p99_microseconds: 100}
    partition: 16
    arrivals_per_second: 1000
    seconds: 1
