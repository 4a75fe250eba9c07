# Does not clear the coins that were off the scale when it tipped.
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
        heavy -= right if sign == ">" else left
        light -= left if sign == ">" else right
suspects = heavy | light
print(suspects.pop() if len(suspects) == 1 else 0)
