import sys


def main(source: str, target: str) -> int:
    try:
        with open(source) as file:
            lines = file.readlines()
    except OSError:
        print("cannot read", source, file=sys.stderr)
        return 1
    with open(target, "w") as file:
        file.writelines(f"{number} {line}" for number, line in enumerate(lines, start=1))
    print(len(lines))
    return 0


sys.exit(main(sys.argv[1], sys.argv[2]))
