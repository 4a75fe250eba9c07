# Emma. I ran out of time for the coins.
import sys

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]
answers = {}


def visit(board, player):
    if board in answers:
        return
    if any(board[a] == board[b] == board[c] != "." for a, b, c in LINES):
        answers[board] = f"{3 - player} won"
    elif "." not in board:
        answers[board] = "draw"
    else:
        answers[board] = str(player)
        for cell in range(9):
            if board[cell] == ".":
                visit(board[:cell] + "X0"[player - 1] + board[cell + 1:], 3 - player)


visit("." * 9, 1)
cells = "".join(sys.stdin.read().split())
for start in range(0, len(cells), 9):
    print(answers.get(cells[start:start + 9], "x"))
