title: The average of two numbers
limits: {time: 1s, memory: 256MB}
compare: contains
