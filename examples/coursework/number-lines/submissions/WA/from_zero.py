import sys

lines = open(sys.argv[1]).readlines()
open(sys.argv[2], "w").writelines(f"{number} {line}" for number, line in enumerate(lines))
print(len(lines))
