title: Repeat a command
limits: {time: 2s, memory: 256MB}
build: make
run: ./repeat
allow: [processes]
reference: solution/
required: [Makefile]
forbid: {names: [system, popen]}
