# Carmen: count the marks, then look for lines
import sys


def wins(board, mark):
    rows = [board[0:3], board[3:6], board[6:9]]
    columns = [board[0::3], board[1::3], board[2::3]]
    return mark * 3 in rows + columns + [board[0::4], board[2:7:2]]


def describe(board):
    lead = board.count("X") - board.count("0")
    if lead not in (0, 1):
        return "x"
    if wins(board, "X") and lead == 0 or wins(board, "0") and lead == 1:
        return "x"
    if "." not in board:
        return "draw"
    if wins(board, "X"):
        return "1 won"
    if wins(board, "0"):
        return "2 won"
    return "2" if lead else "1"


cells = "".join(sys.stdin.read().split())
for start in range(0, len(cells), 9):
    print(describe(cells[start:start + 9]))
