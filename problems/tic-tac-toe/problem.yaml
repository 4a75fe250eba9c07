title: {en: Tic-tac-toe, zh: 三子棋}
limits:
  time: 1000MS
  memory: 65536KB
  other_languages: {time: 3000MS, memory: 589824KB}
reference: {plugin: tic-tac-toe}
samples: [sample-*]
generate:
  - {name: every-board, size: 100, seeds: 1}  # all 19,683, shuffled
groups:
  - {name: running, points: 15, scoring: each, tests: [running-*]}
  - {name: finished, points: 20, scoring: each, tests: [finished-*]}
  - {name: illegal, points: 30, scoring: each, tests: [illegal-*]}
  - {name: every-board, points: 35, scoring: all, tests: [every-board-*]}
