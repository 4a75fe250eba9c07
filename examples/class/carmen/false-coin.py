# Carmen: cross coins off until one is left
n, k = map(int, input().split())
heavy = set(range(1, n + 1))
light = set(heavy)
for _ in range(k):
    p, *coins = map(int, input().split())
    left, right = set(coins[:p]), set(coins[p:])
    sign = input()
    if sign == "=":
        heavy -= left | right
        light -= left | right
    else:
        heavy &= left if sign == ">" else right
        light &= right if sign == ">" else left
suspects = heavy | light
print(suspects.pop() if len(suspects) == 1 else 0)
