# Assumes that the false coin is the lighter one.
n, k = map(int, input().split())
suspects = set(range(1, n + 1))
for _ in range(k):
    p, *coins = map(int, input().split())
    left, right = set(coins[:p]), set(coins[p:])
    sign = input()
    if sign == "=":
        suspects -= left | right
    else:
        suspects &= right if sign == ">" else left
print(suspects.pop() if len(suspects) == 1 else 0)
