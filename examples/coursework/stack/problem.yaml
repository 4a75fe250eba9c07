title: A stack of integers
limits: {time: 1s, memory: 256MB}
unit_tests: {framework: gtest, files: [stack_test.cpp]}
files: [stack.h]
reference: solution/
samples: ['Push.*', 'Pop.LastInFirstOut']
groups:
  - {name: push, points: 30, tests: ['Push.*'], scoring: each}
  - {name: pop, points: 45, tests: ['Pop.*'], scoring: each}
forbid: {includes: [stack, vector]}
checks:
  - {name: memory, points: 10}
  - {name: warnings, points: 5}
manual:
  - {name: design, points: 10}
