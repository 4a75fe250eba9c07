title: Number the lines
limits: {time: 1s, memory: 256MB}
reference: solution.py
