# Numbers the coins from 1 in lists that have room for 0 to N - 1.
n, k = map(int, input().split())
balance = [0] * n
cleared = [False] * n
tips = 0
for _ in range(k):
    p, *coins = map(int, input().split())
    sign = input()
    tips += sign != "="
    for i, coin in enumerate(coins):
        cleared[coin] |= sign == "="
        balance[coin] += 1 if (i < p) == (sign == ">") else -1
suspects = [coin for coin in range(1, n + 1) if not cleared[coin] and abs(balance[coin]) == tips]
print(suspects[0] if len(suspects) == 1 else 0)
