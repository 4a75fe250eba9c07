title: {en: False coin, zh: 假币}
limits:
  time: 1000MS
  memory: 65536KB
  other_languages: {time: 3000MS, memory: 589824KB}
reference: {plugin: false-coin}
samples: [sample-*]
generate:
  - {name: medium, size: 30, seeds: 1-10}
  - {name: large, size: 100, seeds: 1-10}
# Printing 0 is often right, so no group gives points for part of its tests.
groups:
  - {name: small, points: 20, scoring: all, tests: [small-*]}
  - {name: level, points: 10, scoring: all, tests: [level-*]}
  - {name: tricky, points: 25, scoring: all, tests: [tricky-*]}
  - {name: medium, points: 15, scoring: all, tests: [medium-*]}
  - {name: bounds, points: 15, scoring: all, tests: [bounds-*]}
  - {name: large, points: 15, scoring: all, tests: [large-*]}
