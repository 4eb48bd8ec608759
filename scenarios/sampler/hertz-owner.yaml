title: Only the first Mono profiler that enables sampling may change it, and the frequency is 32 bits
rules: [SAMPLE-6]
requires: [sampler.hertz-control]
# These steps call mono_profiler_enable_sampling, and set and get the sample mode. `owner` is what the last two return.
steps:
  - sampling-set: {mode: real}
    reply: {owner: false}
  - sampling-enable: {profiler: 2}
  - sampling-enable: {profiler: 1}
  - sampling-set: {profiler: 1, mode: real, hertz: 50}
    reply: {owner: false}
  - sampling-get: {profiler: 1}
    reply: {owner: false, mode: none, hertz: 100}
  - sampling-set: {profiler: 2, mode: process, hertz: 4294967295}
    reply: {owner: true}
  - sampling-get: {profiler: 2}
    reply: {owner: true, mode: process, hertz: 4294967295}
