# A control loop runs a small kernel a thousand times a second, while a model trains.
version: 1
scenarios:
  - name: sensor_loop
    critical: {kernel: compute, microseconds: 40, blocks: 32}
    background: {kernel: memory, microseconds: 2000}
    target: {p50_microseconds: 125, p99_microseconds: 250}
    arrivals_per_second: 1000
    seconds: 2
